import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Scanner;

public class Main {
    static final int[][] MOVES = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    static int keys;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        StringBuilder sb = new StringBuilder();
        for (int t = sc.nextInt(); t > 0; t--) {
            int h = sc.nextInt();
            int w = sc.nextInt();
            char[][] map = new char[h + 2][w + 2];
            for (char[] row : map) {
                Arrays.fill(row, '.');
            }
            for (int i = 1; i <= h; i++) {
                sc.next().getChars(0, w, map[i], 1);
            }
            keys = 0;
            for (char c : sc.next().toCharArray()) {
                keys |= 1 << (c - 'a');
            }
            int documents = -1;
            while (documents < 0) {
                documents = search(map);
            }
            sb.append(documents).append('\n');
        }
        System.out.print(sb);
        sc.close();
    }

    // Returns -1 on picking up a new key.
    static int search(char[][] map) {
        boolean[][] visited = new boolean[map.length][map[0].length];
        Deque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0});
        int documents = 0;
        while (!queue.isEmpty()) {
            int[] now = queue.poll();
            for (int[] move : MOVES) {
                int r = now[0] + move[0];
                int c = now[1] + move[1];
                if (r < 0 || c < 0 || r >= map.length || c >= map[0].length || visited[r][c]) {
                    continue;
                }
                char cell = map[r][c];
                if (cell == '*' || cell >= 'A' && cell <= 'Z' && (keys & 1 << (cell - 'A')) == 0) {
                    continue;
                }
                if (cell >= 'a' && (keys & 1 << (cell - 'a')) == 0) {
                    keys |= 1 << (cell - 'a');
                    return -1;
                }
                if (cell == '$') {
                    documents++;
                }
                visited[r][c] = true;
                queue.add(new int[] {r, c});
            }
        }
        return documents;
    }
}
