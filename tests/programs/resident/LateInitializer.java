import java.io.*;
import java.util.*;

public class LateInitializer {
    static Scanner in = new Scanner(new FileInputStream(FileDescriptor.in));

    static class Second {
        static int value = in.nextInt();
    }

    public static void main(String[] args) {
        new Thread(null, () -> {
            PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out));
            out.println(in.nextInt() + " " + Second.value++);
            in.close();
            out.close();
            System.exit(0);
        }, "deep", 1 << 26).start();
    }
}
