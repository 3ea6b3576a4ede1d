package banrye.runner;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A class file's constants (JVM specification, 4.4), edited in place and added to at the end. */
final class ConstantPool {
    private static final int COUNT_OFFSET = 8;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    /** The bytes that follow each tag; for text, before the text itself. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final ByteBuffer file;
    private final int[] tags;
    private final int[] offsets;
    private final int end;
    private final ByteArrayOutputStream added = new ByteArrayOutputStream();
    private int count;

    /** Leaves {@code file} positioned after the pool. */
    ConstantPool(ByteBuffer file) {
        this.file = file;
        count = file.getChar(COUNT_OFFSET);
        tags = new int[count];
        offsets = new int[count];
        int at = COUNT_OFFSET + 2;
        int index = 1;
        while (index < count) {
            final int tag = file.get(at++);
            tags[index] = tag;
            offsets[index] = at;
            at += SIZES[tag] + (tag == UTF8 ? file.getChar(at) : 0);
            index += tag == LONG || tag == DOUBLE ? 2 : 1;
        }
        end = at;
        file.position(end);
    }

    String text(int index) {
        return new String(file.array(), offsets[index] + 2, part(index, 0), StandardCharsets.UTF_8);
    }

    String className(int index) {
        return text(part(index, 0));
    }

    /** The indices of all references to fields and to methods of classes. */
    List<Integer> members() {
        final List<Integer> members = new ArrayList<>();
        for (int index = 1; index < tags.length; index++) {
            if (tags[index] == FIELD || tags[index] == METHOD) {
                members.add(index);
            }
        }
        return members;
    }

    /** Such as {@code java/lang/System.exit}. */
    String memberName(int index) {
        return className(part(index, 0)) + "." + text(part(part(index, 1), 0));
    }

    void setOwner(int member, int classIndex) {
        file.putChar(offsets[member], (char) classIndex);
    }

    int addText(String text) throws IOException {
        added.write(UTF8);
        new DataOutputStream(added).writeUTF(text);
        return count++;
    }

    int addClass(Class<?> type) throws IOException {
        final int name = addText(type.getName().replace('.', '/'));
        added.write(CLASS);
        new DataOutputStream(added).writeShort(name);
        return count++;
    }

    /** The whole class file, with every edit. */
    byte[] toClassFile() {
        final ByteBuffer result = ByteBuffer.allocate(file.capacity() + added.size());
        result.put(file.array(), 0, end).put(added.toByteArray()).put(file.array(), end, file.capacity() - end);
        return result.putChar(COUNT_OFFSET, (char) count).array();
    }

    private int part(int index, int place) {
        return file.getChar(offsets[index] + 2 * place);
    }
}
