package main

import "fmt"

func main() {
	numbers := make(chan int)
	go func() { numbers <- 7 }()
	fmt.Println(<-numbers)
}
