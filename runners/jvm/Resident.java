package banrye.runner;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/** Runs a Java or Kotlin program over and over in one JVM. */
public final class Resident {
    private Resident() {
    }

    /**
     * Serves requests until it is killed. A failure before the first reply means "unsupported".
     *
     * @param arguments the main class, then the folders of the program's classes
     * @throws IOException if the channel breaks
     * @throws InterruptedException if the program interrupts the wait for its threads
     * @throws ReflectiveOperationException if the program has no ordinary main method
     */
    public static void main(String[] arguments)
            throws IOException, InterruptedException, ReflectiveOperationException {
        final Program program = new Program(arguments[0], Arrays.asList(arguments).subList(1, arguments.length));
        final Channel channel = new Channel();
        while (true) {
            final Channel.Request request = channel.next();
            final Run run = new Run(channel);
            run.begin(request.input(), program.usesDescriptors());
            Throwable failure = null;
            try {
                program.run(request.arguments());
            } catch (InvocationTargetException error) {
                failure = error.getCause();
            } catch (LinkageError | VirtualMachineError | Run.Halt error) {
                failure = error; // From a static initializer.
            }
            if (failure != null) {
                run.uncaughtException(Thread.currentThread(), failure);
            }
            if (!run.finish(failure == null ? 0 : 1)) {
                channel.leave(Channel.RETIRE);
            }
        }
    }
}
