package banrye.runner;

import java.io.FileDescriptor;

/** What the program's rewritten classes use in place of the JDK's members of the same names. */
@SuppressWarnings("checkstyle:VisibilityModifier")
public final class Hooks {
    /** In place of {@link FileDescriptor#in}, which the program may close. */
    public static FileDescriptor in;
    /** In place of {@link FileDescriptor#out}. */
    public static FileDescriptor out;

    private Hooks() {
    }

    /**
     * In place of {@link System#exit}.
     *
     * @param status the exit status
     */
    public static void exit(int status) {
        throw Run.current().halt(Channel.EXITED, status);
    }
}
