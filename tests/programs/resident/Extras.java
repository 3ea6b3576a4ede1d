import java.nio.file.*;

public class Extras {
    public static void main(String[] args) throws Exception {
        System.out.print(Files.readString(Path.of("input.txt")));
        for (String argument : args) {
            System.out.println(argument);
            if (argument.endsWith(".ans")) System.out.println(Files.readString(Path.of(argument)));
        }
    }
}
