import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws Exception {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        String[] size = br.readLine().split(" ");
        int R = Integer.parseInt(size[0]), C = Integer.parseInt(size[1]);
        char[][] map = new char[R][];
        LinkedList<int[]> q = new LinkedList<>();
        for (int i = 0; i < R; i++) {
            map[i] = br.readLine().toCharArray();
            for (int j = 0; j < C; j++) {
                if (map[i][j] == 'F') q.addFirst(new int[] {i, j, 0});
                if (map[i][j] == 'J') q.addLast(new int[] {i, j, 1});
            }
        }
        int[] dr = {1, -1, 0, 0}, dc = {0, 0, 1, -1};
        while (!q.isEmpty()) {
            int[] cur = q.poll();
            char who = map[cur[0]][cur[1]];
            for (int d = 0; d < 4; d++) {
                int r = cur[0] + dr[d], c = cur[1] + dc[d];
                if (r < 0 || c < 0 || r >= R || c >= C || map[r][c] != '.') continue;
                if (who == 'J' && (r == 0 || c == 0 || r == R - 1 || c == C - 1)) {
                    System.out.println(cur[2] + 1);
                    return;
                }
                map[r][c] = who;
                q.add(new int[] {r, c, cur[2] + 1});
            }
        }
        System.out.println("IMPOSSIBLE");
    }
}
