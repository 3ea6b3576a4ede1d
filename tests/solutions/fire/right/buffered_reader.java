import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.StringTokenizer;

public class Main {
    static BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    static int rows;
    static int cols;
    static char[][] map;
    static Queue<Point> fire = new ArrayDeque<>();
    static Queue<Point> jihoon = new ArrayDeque<>();
    static int[] dr = {-1, 1, 0, 0};
    static int[] dc = {0, 0, -1, 1};

    static class Point {
        int r;
        int c;

        Point(int r, int c) {
            this.r = r;
            this.c = c;
        }
    }

    public static void main(String[] args) throws IOException {
        StringTokenizer st = new StringTokenizer(br.readLine());
        rows = Integer.parseInt(st.nextToken());
        cols = Integer.parseInt(st.nextToken());
        map = new char[rows][];
        for (int i = 0; i < rows; i++) {
            map[i] = br.readLine().toCharArray();
            for (int j = 0; j < cols; j++) {
                if (map[i][j] == 'F') {
                    fire.add(new Point(i, j));
                } else if (map[i][j] == 'J') {
                    jihoon.add(new Point(i, j));
                }
            }
        }
        for (int time = 1; !jihoon.isEmpty(); time++) {
            spread(fire);
            if (spread(jihoon)) {
                System.out.println(time);
                System.exit(0);
            }
        }
        System.out.println("IMPOSSIBLE");
    }

    static boolean spread(Queue<Point> queue) {
        boolean left = false;
        for (int size = queue.size(); size > 0; size--) {
            Point p = queue.poll();
            for (int d = 0; d < 4; d++) {
                int r = p.r + dr[d];
                int c = p.c + dc[d];
                if (r < 0 || c < 0 || r >= rows || c >= cols) {
                    left = true;
                } else if (map[r][c] == '.') {
                    map[r][c] = '#';
                    queue.add(new Point(r, c));
                }
            }
        }
        return left;
    }
}
