package boj.gold;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.StreamTokenizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

public class Boj11967 {
    private static final int SIDE = 1000;
    private static final StreamTokenizer IN =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    private static int nextInt() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    public static void main(String[] args) throws IOException {
        nextInt();
        Map<Integer, List<Integer>> switches = new HashMap<>();
        for (int m = nextInt(); m > 0; m--) {
            int from = nextInt() * SIDE + nextInt();
            int to = nextInt() * SIDE + nextInt();
            switches.computeIfAbsent(from, room -> new ArrayList<>()).add(to);
        }
        Set<Integer> lit = new HashSet<>(List.of(SIDE + 1));
        Set<Integer> near = new HashSet<>(lit);
        Queue<Integer> queue = new LinkedList<>(lit);
        while (!queue.isEmpty()) {
            int room = queue.poll();
            for (int other : switches.getOrDefault(room, List.of())) {
                if (lit.add(other) && near.contains(other)) {
                    queue.add(other);
                }
            }
            for (int other : new int[] {room - 1, room + 1, room - SIDE, room + SIDE}) {
                if (near.add(other) && lit.contains(other)) {
                    queue.add(other);
                }
            }
        }
        try (BufferedWriter out = new BufferedWriter(new OutputStreamWriter(System.out))) {
            out.write(lit.size() + "\n");
        }
    }
}
