package main

import (
	"fmt"
	"os"
)

var zero int

func main() {
	var word string
	fmt.Scan(&word)
	defer fmt.Println("deferred")
	fmt.Println(word)
	switch word {
	case "exit":
		os.Exit(259)
	case "quit":
		os.Exit(0)
	case "crash":
		fmt.Println(1 / zero)
	case "throw":
		panic("thrown")
	}
}
