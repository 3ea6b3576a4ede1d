import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Scanner;
import java.util.StringTokenizer;
import java.util.stream.Collectors;

/** Loads the library classes that most solutions do, so that they can be archived. */
final class Usual {
    private Usual() { }

    public static void main(String[] arguments) throws IOException {
        new BufferedReader(new InputStreamReader(System.in)).readLine();
        Scanner scanner = new Scanner(new StringTokenizer("1 2 word 1.5", ",").nextToken());
        PrintWriter output = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        output.printf("%d %d %s %.2f%n", scanner.nextInt(), scanner.nextLong(), scanner.next(), scanner.nextDouble());
        output.println(Arrays.stream("1 2".split(" ")).mapToInt(Integer::parseInt).boxed()
            .sorted((one, other) -> other - one).collect(Collectors.toList()));
        output.flush();
    }
}
