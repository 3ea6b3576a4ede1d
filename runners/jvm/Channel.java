package banrye.runner;

import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** The stub's end of the protocol in docs/runners.md. */
final class Channel {
    static final char RETIRE = 'R';
    static final int EXITED = 0;
    static final int OUT_OF_MEMORY = 2;
    static final int TOO_MUCH_OUTPUT = 3;
    static final String STDIN = "/dev/fd/0";
    static final String STDOUT = "/dev/fd/1";

    private static final char READY = 'D';
    private static final int COMMAND_BYTES = 8;
    private static final int RECORD_HEADER_BYTES = 16;
    private static final int SLICE_BYTES = 1 << 20;
    private static final long SLICE_NANOSECONDS = 25_000_000;

    private final RandomAccessFile stdin = new RandomAccessFile(STDIN, "rw");
    private final RandomAccessFile stdout = new RandomAccessFile(STDOUT, "rw");
    private final RandomAccessFile requests = new RandomAccessFile("/dev/fd/200", "r");
    private final FileOutputStream records = new FileOutputStream("/dev/fd/201", true);
    private final DataInputStream commands = new DataInputStream(new FileInputStream("/dev/fd/202"));
    private final FileOutputStream replies = new FileOutputStream("/dev/fd/203", true);

    private ByteBuffer batch = littleEndian(0);
    private long sliceDeadline;
    private long sliceBytes;
    private int outputLimit;

    /** One run's standard input and arguments. */
    static final class Request {
        private final byte[] input;
        private final String[] arguments;

        Request(byte[] input, String[] arguments) {
            this.input = input;
            this.arguments = arguments;
        }

        byte[] input() {
            return input;
        }

        String[] arguments() {
            return arguments;
        }
    }

    Channel() throws IOException {
    }

    int outputLimit() {
        return outputLimit;
    }

    /** Sends a last reply and ends the process. */
    void leave(char reply) throws IOException {
        replies.write(reply);
        Runtime.getRuntime().halt(0);
    }

    /** Waits for a request, and lays out its standard input and files. */
    Request next() throws IOException {
        if (!batch.hasRemaining() || sliceBytes > SLICE_BYTES || System.nanoTime() - sliceDeadline > 0) {
            beginSlice();
        }
        final byte[] input = new byte[batch.getInt()];
        final String[] arguments = new String[batch.getInt()];
        final int files = batch.getInt();
        batch.get(input);
        overwrite(stdin, input);
        // Outside Linux, opening /dev/fd duplicates a descriptor, so the program shares this offset.
        stdin.seek(0);
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = takeText();
        }
        for (int index = 0; index < files; index++) {
            try (RandomAccessFile file = new RandomAccessFile(takeText(), "rw")) {
                overwrite(file, takeBytes());
            }
        }
        return new Request(input, arguments);
    }

    long printedBytes() throws IOException {
        return stdout.length();
    }

    /** Records how the request ended, with the first bytes of standard output. */
    void record(int kind, int status, long printedBytes, byte[] logged) throws IOException {
        final boolean overLimit = kind == TOO_MUCH_OUTPUT || printedBytes > outputLimit;
        final byte[] printed = new byte[overLimit ? 0 : (int) printedBytes];
        stdout.seek(0);
        stdout.readFully(printed);
        stdout.setLength(0);
        final ByteBuffer entry = littleEndian(RECORD_HEADER_BYTES + printed.length + logged.length);
        entry.putInt(overLimit ? TOO_MUCH_OUTPUT : kind).putInt(status);
        entry.putInt(printed.length).putInt(logged.length).put(printed).put(logged);
        records.write(entry.array());
        sliceBytes += entry.capacity();
    }

    private void beginSlice() throws IOException {
        replies.write(READY);
        final ByteBuffer command = littleEndian(COMMAND_BYTES);
        commands.readFully(command.array());
        requests.seek(0);
        batch = littleEndian(command.getInt());
        requests.readFully(batch.array());
        outputLimit = command.getInt();
        sliceBytes = 0;
        sliceDeadline = System.nanoTime() + SLICE_NANOSECONDS;
    }

    private byte[] takeBytes() {
        final byte[] bytes = new byte[batch.getInt()];
        batch.get(bytes);
        return bytes;
    }

    private String takeText() {
        return new String(takeBytes(), StandardCharsets.UTF_8);
    }

    private static ByteBuffer littleEndian(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void overwrite(RandomAccessFile file, byte[] contents) throws IOException {
        file.seek(0);
        file.write(contents);
        file.setLength(contents.length);
    }
}
