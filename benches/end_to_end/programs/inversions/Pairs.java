import java.util.Scanner;

public class Pairs {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int[] values = new int[input.nextInt()];
        long pairs = 0;
        for (int i = 0; i < values.length; i++) {
            values[i] = input.nextInt();
            for (int j = 0; j < i; j++) {
                if (values[j] > values[i]) {
                    pairs++;
                }
            }
        }
        System.out.println(pairs);
    }
}
