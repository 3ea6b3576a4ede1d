/**
 * Goes into a Java program that holds many edits, and chooses one.
 *
 * <p>Static initializers run before the arguments of {@code main} are known, so the choice comes in a
 * file, as SITE CHOICE STEPS [WIDTH]. With a width, the program ends as soon as it reaches one of so many
 * sites.
 */
final class BanryeSwitch {
    private static final int REACHED = 86;
    private static final int OUT_OF_STEPS = 87;
    private static final int SITES_PER_STEP = 50_000;

    private static boolean isStarted;
    private static int chosenSite;
    private static int choice;
    private static int width;
    private static long sitesLeft;

    private BanryeSwitch() {
    }

    /** Says whether the chosen edit is at this site. */
    static boolean at(int site) {
        if (!isStarted) {
            start();
        }
        if (--sitesLeft < 0) {
            java.lang.System.exit(OUT_OF_STEPS);
        }
        if (site >= chosenSite && site < chosenSite + width) {
            java.lang.System.exit(REACHED);
        }
        return site == chosenSite;
    }

    static boolean is(int number) {
        return choice == number;
    }

    /** Makes a statement of an expression. */
    static void discard(Object value) {
    }

    private static void start() {
        try (java.io.RandomAccessFile file = new java.io.RandomAccessFile("banrye.choice", "r")) {
            final String[] words = file.readLine().split(" ");
            chosenSite = java.lang.Integer.parseInt(words[0]);
            choice = java.lang.Integer.parseInt(words[1]);
            sitesLeft = java.lang.Long.parseLong(words[2]) * SITES_PER_STEP;
            width = words.length > 3 ? java.lang.Integer.parseInt(words[3]) : 0;
            isStarted = true;
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
    }
}
