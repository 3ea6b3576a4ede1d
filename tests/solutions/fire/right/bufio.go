package main

import (
	"bufio"
	"fmt"
	"os"
)

type point struct{ r, c int }

var (
	rows, cols int
	maze       [][]byte
)

func spread(cells []point) (next []point, left bool) {
	for _, p := range cells {
		for _, d := range [4]point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			r, c := p.r+d.r, p.c+d.c
			if r < 0 || c < 0 || r >= rows || c >= cols {
				left = true
			} else if maze[r][c] == '.' {
				maze[r][c] = '#'
				next = append(next, point{r, c})
			}
		}
	}
	return next, left
}

func main() {
	reader := bufio.NewReader(os.Stdin)
	fmt.Fscan(reader, &rows, &cols)
	maze = make([][]byte, rows)
	var fires, places []point
	for r := range maze {
		fmt.Fscan(reader, &maze[r])
		for c, cell := range maze[r] {
			switch cell {
			case 'F':
				fires = append(fires, point{r, c})
			case 'J':
				places = append(places, point{r, c})
			}
		}
	}
	for time := 1; len(places) > 0; time++ {
		var left bool
		fires, _ = spread(fires)
		if places, left = spread(places); left {
			fmt.Println(time)
			return
		}
	}
	fmt.Println("IMPOSSIBLE")
}
