import java.util.*;

public class Endings {
    public static void main(String[] args) throws Exception {
        String word = new Scanner(System.in).next();
        System.out.println(word);
        if (word.equals("exit")) System.exit(259);
        if (word.equals("quit")) {
            try {
                System.exit(0);
            } finally {
                System.out.println("never");
            }
        }
        if (word.equals("crash") || word.equals("throw")) throw new IllegalStateException(word);
        if (word.equals("sleep")) Thread.sleep(1000000);
        while (word.equals("hang")) {}
        while (word.equals("flood")) System.out.println(word.repeat(100));
        List<int[]> hoard = new ArrayList<>();
        while (word.equals("hoard")) hoard.add(new int[1 << 18]);
    }
}
