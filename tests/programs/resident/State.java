package weekly.contest;

import java.io.*;
import java.util.*;

public class State {
    static final List<Integer> seen = new ArrayList<>();
    static final Scanner in = new Scanner(System.in);
    static final int n = in.nextInt();
    static long sum;

    static class Tally {
        static int[] counts = {1, 2};
        static int calls;
    }

    public static void main(String[] args) {
        while (in.hasNextInt()) seen.add(in.nextInt());
        seen.forEach(x -> sum += x);
        System.out.println(n + " " + sum + " " + Tally.counts[1]++ + " " + Tally.calls++);
        in.close();
        System.out.close();
    }
}
