// Building this fills a cache with the packages that solutions import.
package main

import (
	_ "bufio"
	_ "container/heap"
	_ "container/list"
	_ "fmt"
	_ "math"
	_ "os"
	_ "sort"
	_ "strconv"
	_ "strings"
)

func main() {}
