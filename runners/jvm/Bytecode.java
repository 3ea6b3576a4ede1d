package banrye.runner;

import java.nio.ByteBuffer;

/** Recognises static initializers whose effect cannot depend on when they run. */
final class Bytecode {
    private static final int ACONST_NULL = 0x01;
    private static final int DCONST_1 = 0x0f;
    private static final int BIPUSH = 0x10;
    private static final int SIPUSH = 0x11;
    private static final int LDC = 0x12;
    private static final int LDC_W = 0x13;
    private static final int LDC2_W = 0x14;
    private static final int IASTORE = 0x4f;
    private static final int SASTORE = 0x56;
    private static final int DUP = 0x59;
    private static final int RETURN = 0xb1;
    private static final int PUTSTATIC = 0xb3;
    private static final int INVOKESPECIAL = 0xb7;
    private static final int NEW = 0xbb;
    private static final int NEWARRAY = 0xbc;
    private static final int ANEWARRAY = 0xbd;
    private static final int MULTIANEWARRAY = 0xc5;
    private static final int WITH_INDEX = 3;

    private Bytecode() {
    }

    /** Whether the code only puts constants, arrays and new collections in its own class's fields. */
    static boolean onlyBuildsData(ByteBuffer file, int start, ConstantPool pool, String className) {
        int at = start;
        while (true) {
            final int operation = Byte.toUnsignedInt(file.get(at));
            if (operation == RETURN) {
                return true;
            }
            if (length(operation) == 0) {
                return false;
            }
            if (operation == PUTSTATIC || operation == INVOKESPECIAL) {
                final String member = pool.memberName(file.getChar(at + 1));
                final boolean harmless = operation == PUTSTATIC
                    ? member.startsWith(className + ".")
                    : member.startsWith("java/util/") || member.startsWith("java/lang/StringBuilder.");
                if (!harmless) {
                    return false;
                }
            }
            at += length(operation);
        }
    }

    /** Zero for an operation that may do more than build data. */
    private static int length(int operation) {
        switch (operation) {
            case DUP:
                return 1;
            case BIPUSH: case LDC: case NEWARRAY:
                return 2;
            case SIPUSH: case LDC_W: case LDC2_W: case PUTSTATIC: case INVOKESPECIAL: case NEW: case ANEWARRAY:
                return WITH_INDEX;
            case MULTIANEWARRAY:
                return WITH_INDEX + 1;
            default:
                final boolean isConstant = operation >= ACONST_NULL && operation <= DCONST_1;
                return isConstant || operation >= IASTORE && operation <= SASTORE ? 1 : 0;
        }
    }
}
