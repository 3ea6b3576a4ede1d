package banrye.runner;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One of the program's classes, rewritten so that it can run many times in one JVM. */
final class ClassFile {
    /** The name under which a static initializer can be called again. */
    static final String INITIALIZER = "banrye$initialize";

    private static final List<String> HOOKED = Arrays.asList(
        "java/lang/System.exit", "java/io/FileDescriptor.in", "java/io/FileDescriptor.out");
    private static final List<String> UNSUPPORTED = Arrays.asList(
        "java/lang/Runtime.exit", "java/lang/Runtime.halt", "java/lang/Runtime.addShutdownHook",
        "java/lang/System.setProperty", "java/util/Locale.setDefault", "java/lang/ThreadGroup.<init>",
        // Its clocks count from the start of the process.
        "java/lang/management/ManagementFactory.getRuntimeMXBean");
    private static final int SYNTHETIC = 0x1000;
    private static final int ENUM = 0x4000;
    private static final int ATTRIBUTE_HEADER_BYTES = 6;
    private static final int CODE_HEADER_BYTES = 8;

    private final ByteBuffer file;
    private final ConstantPool pool;
    private final String name;
    private final int access;
    private final List<Integer> variables = new ArrayList<>();
    private final List<String> variableNames = new ArrayList<>();
    private int initializer = -1;
    private int initializerCode;
    private boolean hasMutableConstant;
    private boolean usesDescriptors;

    ClassFile(byte[] bytes) throws IOException {
        file = ByteBuffer.wrap(bytes);
        pool = new ConstantPool(file);
        access = file.getChar();
        name = pool.className(file.getChar());
        file.getChar();
        skip(2 * file.getChar());
        readFields();
        readMethods();
        redirectToHooks();
    }

    String name() {
        return name.replace('/', '.');
    }

    /** The static fields that are not compile-time constants. */
    List<String> variableNames() {
        return variableNames;
    }

    boolean usesDescriptors() {
        return usesDescriptors;
    }

    boolean hasInitializer() {
        return initializer >= 0;
    }

    /** Whether the compiler made it, for a table that never changes. */
    boolean isSynthetic() {
        return (access & SYNTHETIC) != 0;
    }

    /** Whether resetting it before {@code main} is the same as loading it anew on first use. */
    boolean canBeReset(boolean isMain) {
        if (hasMutableConstant || hasInitializer() && (access & (Modifier.INTERFACE | ENUM)) != 0) {
            return false;
        }
        return isMain || !hasInitializer() || Bytecode.onlyBuildsData(file, initializerCode, pool, name);
    }

    /** Turns the static initializer into a plain method, which may set its fields again. */
    void exposeInitializer() throws IOException {
        for (final int field : variables) {
            file.putChar(field, (char) (file.getChar(field) & ~Modifier.FINAL));
        }
        if (hasInitializer()) {
            file.putChar(initializer, (char) (Modifier.PUBLIC | Modifier.STATIC | SYNTHETIC));
            file.putChar(initializer + 2, (char) pool.addText(INITIALIZER));
        }
    }

    byte[] bytes() {
        return pool.toClassFile();
    }

    private void redirectToHooks() throws IOException {
        final int hooks = pool.addClass(Hooks.class);
        for (final int member : pool.members()) {
            final String memberName = pool.memberName(member);
            if (UNSUPPORTED.contains(memberName)) {
                throw new UnsupportedOperationException(memberName);
            }
            if (HOOKED.contains(memberName)) {
                usesDescriptors |= memberName.startsWith("java/io/");
                pool.setOwner(member, hooks);
            }
        }
    }

    private void readFields() {
        for (int left = file.getChar(); left > 0; left--) {
            final int field = file.position();
            final boolean isConstant = skipMember("ConstantValue") >= 0;
            final int flags = file.getChar(field);
            if (Modifier.isStatic(flags) && isConstant) {
                hasMutableConstant |= !Modifier.isFinal(flags);
            } else if (Modifier.isStatic(flags)) {
                variables.add(field);
                variableNames.add(pool.text(file.getChar(field + 2)));
            }
        }
    }

    private void readMethods() {
        for (int left = file.getChar(); left > 0; left--) {
            final int method = file.position();
            final int code = skipMember("Code");
            if ("<clinit>".equals(pool.text(file.getChar(method + 2)))) {
                initializer = method;
                initializerCode = code + CODE_HEADER_BYTES;
            }
        }
    }

    /** Passes a field or method, and returns where its named attribute's contents start, or -1. */
    private int skipMember(String attribute) {
        int found = -1;
        skip(ATTRIBUTE_HEADER_BYTES);
        for (int left = file.getChar(); left > 0; left--) {
            if (attribute.equals(pool.text(file.getChar()))) {
                found = file.position() + Integer.BYTES;
            }
            skip(file.getInt());
        }
        return found;
    }

    private void skip(int bytes) {
        file.position(file.position() + bytes);
    }
}
