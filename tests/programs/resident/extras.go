package main

import (
	"fmt"
	"os"
)

func main() {
	for _, argument := range os.Args[1:] {
		contents, _ := os.ReadFile(argument)
		fmt.Println(argument, string(contents))
	}
}
