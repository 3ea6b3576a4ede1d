package main

import (
	"bufio"
	"fmt"
	"os"
)

var total = base() + 1
var start, step = 40, 2
var reader = bufio.NewReader(os.Stdin)
var seen [1000][100]int
var counts = map[int]int{}
var calls int

func base() int { return start + step }

func init() { calls++ }

func main() {
	var n int
	fmt.Fscan(reader, &n)
	seen[7][7]++
	counts[1]++
	start += n
	total += n
	fmt.Println(n, total, seen[7][7], counts[1], calls)
}
