package banrye.runner;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** One run of the program: its standard streams, its threads and how it ended. */
final class Run implements Thread.UncaughtExceptionHandler {
    private static final int STDERR_BYTES = 1 << 13;
    private static final int STATUS_MASK = 0xff;
    private static final int JOIN_MILLISECONDS = 20;
    private static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static volatile Run current;

    private final Channel channel;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final List<Closeable> descriptors = new ArrayList<>();
    private volatile boolean halted;
    private int kind = Channel.EXITED;
    private int status;
    private long printedBytes;

    /** Unwinds a run that is over. Whatever the program does after catching it does not count. */
    static final class Halt extends Error {
        private static final long serialVersionUID = 1L;

        Halt() {
            super(null, null, false, false);
        }
    }

    private final class Output extends OutputStream {
        private final boolean isLog;
        private long room = channel.outputLimit();

        Output(boolean isLog) {
            this.isLog = isLog;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            if (halted) {
                throw new Halt();
            }
            if (isLog) {
                log.write(bytes, start, Math.min(length, STDERR_BYTES - log.size()));
                return;
            }
            room -= length;
            if (room < 0) {
                throw halt(Channel.TOO_MUCH_OUTPUT, 0);
            }
            STDOUT.write(bytes, start, length);
        }
    }

    Run(Channel channel) {
        this.channel = channel;
    }

    static Run current() {
        return current;
    }

    void begin(byte[] input, boolean withDescriptors) throws IOException {
        current = this;
        Thread.setDefaultUncaughtExceptionHandler(this);
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
        System.setOut(new PrintStream(new BufferedOutputStream(new Output(false)), true));
        System.setErr(new PrintStream(new Output(true), true));
        if (withDescriptors) {
            final FileInputStream in = new FileInputStream(Channel.STDIN);
            final FileOutputStream out = new FileOutputStream(Channel.STDOUT, true);
            descriptors.add(in);
            descriptors.add(out);
            Hooks.in = in.getFD();
            Hooks.out = out.getFD();
        }
    }

    /** Settles the outcome, unless that has been done, and returns something to unwind with. */
    synchronized Error halt(int endKind, int endStatus) {
        if (!halted) {
            halted = true;
            kind = endKind;
            status = endStatus & STATUS_MASK;
            try {
                printedBytes = channel.printedBytes();
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }
        return new Halt();
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        if (error instanceof OutOfMemoryError) {
            halt(Channel.OUT_OF_MEMORY, 0);
        } else if (!halted) {
            // The whole trace would take longer than many runs.
            final byte[] line = ("Exception in thread \"" + thread.getName() + "\" " + error + "\n").getBytes();
            log.write(line, 0, Math.min(line.length, STDERR_BYTES - log.size()));
        }
    }

    /** Waits for the program's threads as the JVM would, and says whether none is left. */
    boolean finish(int mainStatus) throws IOException, InterruptedException {
        Thread.interrupted();
        boolean waiting = Thread.activeCount() > 1;
        while (waiting) {
            final boolean lastChance = halted;
            waiting = joinThreadsBriefly() && !lastChance;
        }
        halt(Channel.EXITED, mainStatus);
        for (final Closeable descriptor : descriptors) {
            descriptor.close();
        }
        channel.record(kind, status, printedBytes, log.toByteArray());
        return Thread.activeCount() == 1;
    }

    private static boolean joinThreadsBriefly() throws InterruptedException {
        final Thread[] threads = new Thread[Thread.activeCount() + 1];
        Thread.enumerate(threads);
        boolean found = false;
        for (final Thread thread : threads) {
            if (thread != null && thread != Thread.currentThread() && !thread.isDaemon()) {
                thread.join(JOIN_MILLISECONDS);
                found = true;
            }
        }
        return found;
    }
}
