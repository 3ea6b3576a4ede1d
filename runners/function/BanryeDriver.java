/**
 * Calls a function-style solution: one JSON value a line in, one JSON value out.
 *
 * <p>This class goes after the solution in its file. So it imports nothing, and names each library
 * class in full.
 */
final class BanryeDriver {
    private static final int MAX_NODES = 2_000_000;
    private static final int HEXADECIMAL = 16;

    private final String input;
    private final StringBuilder out = new StringBuilder();
    private int at;

    private BanryeDriver(String input) {
        this.input = input;
    }

    static void call(Class<?> type, String name, int arity) throws Throwable {
        java.lang.reflect.Method method = null;
        for (final java.lang.reflect.Method other : type.getDeclaredMethods()) {
            final boolean isBetter = method == null || java.lang.reflect.Modifier.isPublic(other.getModifiers());
            if (isBetter && other.getName().equals(name) && other.getParameterCount() == arity) {
                method = other;
            }
        }
        final java.nio.charset.Charset utf8 = java.nio.charset.StandardCharsets.UTF_8;
        final BanryeDriver driver = new BanryeDriver(new String(System.in.readAllBytes(), utf8).trim());
        final Object[] arguments = new Object[arity];
        try {
            final java.lang.reflect.Type[] types = method.getGenericParameterTypes();
            for (int index = 0; index < arity; index++) {
                arguments[index] = driver.read(types[index]);
            }
            require(driver.at == driver.input.length());
        } catch (IllegalArgumentException | IndexOutOfBoundsException error) {
            System.err.println("banrye: the input does not fit the parameters");
            System.exit(1);
        }
        final java.io.PrintStream output = System.out;
        System.setOut(System.err);
        try {
            method.setAccessible(true);
            final Object answer = method.invoke(create(type), arguments);
            final boolean isInPlace = method.getReturnType() == void.class;
            final Class<?> answerType = isInPlace ? method.getParameterTypes()[0] : method.getReturnType();
            driver.write(isInPlace ? arguments[0] : answer, answerType);
        } catch (java.lang.reflect.InvocationTargetException error) {
            throw error.getCause();
        }
        output.write(driver.out.append('\n').toString().getBytes(utf8));
        output.flush();
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException();
        }
    }

    private static Object create(Class<?> type, Object... values) throws ReflectiveOperationException {
        final java.lang.reflect.Constructor<?> constructor =
                values.length == 0 ? type.getDeclaredConstructor() : type.getDeclaredConstructor(int.class);
        constructor.setAccessible(true);
        return constructor.newInstance(values);
    }

    /** The value and then the links of a node type, or nothing for any other type. */
    private static java.lang.reflect.Field[] nodeFields(Class<?> type) throws NoSuchFieldException {
        final String name = type.getName();
        final String[] names = name.endsWith("TreeNode") ? new String[] {"val", "left", "right"}
                : name.endsWith("ListNode") ? new String[] {"val", "next"} : new String[0];
        final java.lang.reflect.Field[] fields = new java.lang.reflect.Field[names.length];
        for (int index = 0; index < names.length; index++) {
            fields[index] = type.getDeclaredField(names[index]);
            fields[index].setAccessible(true);
        }
        return fields;
    }

    private boolean take(String word) {
        while (at < input.length() && input.charAt(at) <= ' ') {
            at++;
        }
        final boolean isThere = input.startsWith(word, at);
        at += isThere ? word.length() : 0;
        return isThere;
    }

    private Object read(java.lang.reflect.Type generic) throws ReflectiveOperationException {
        if (generic instanceof java.lang.reflect.ParameterizedType) {
            return readList(((java.lang.reflect.ParameterizedType) generic).getActualTypeArguments()[0]);
        }
        final Class<?> type = (Class<?>) generic;
        if (take("null")) {
            return null;
        } else if (type.isArray()) {
            final java.util.List<Object> values = readList(type.getComponentType());
            final Object array = java.lang.reflect.Array.newInstance(type.getComponentType(), values.size());
            for (int index = 0; index < values.size(); index++) {
                java.lang.reflect.Array.set(array, index, values.get(index));
            }
            return array;
        } else if (type == String.class) {
            return readText();
        } else if (type == char.class || type == Character.class) {
            final String text = readText();
            require(text.length() == 1);
            return text.charAt(0);
        } else if (type == boolean.class || type == Boolean.class) {
            final boolean isTrue = take("true");
            require(isTrue || take("false"));
            return isTrue;
        } else if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
            return readNumber(type);
        }
        return readNodes(type);
    }

    private java.util.List<Object> readList(java.lang.reflect.Type element) throws ReflectiveOperationException {
        final java.util.List<Object> values = new java.util.ArrayList<>();
        require(take("["));
        while (!take("]")) {
            require(values.isEmpty() || take(","));
            values.add(read(element));
        }
        return values;
    }

    private Object readNumber(Class<?> type) {
        final int start = at;
        while (at < input.length() && "+-.eE0123456789".indexOf(input.charAt(at)) >= 0) {
            at++;
        }
        final String word = input.substring(start, at);
        if (type == int.class || type == Integer.class) {
            return Integer.valueOf(word);
        } else if (type == long.class || type == Long.class) {
            return Long.valueOf(word);
        } else if (type == float.class || type == Float.class) {
            return Float.valueOf(word);
        }
        return Double.valueOf(word);
    }

    private String readText() {
        require(take("\""));
        final StringBuilder text = new StringBuilder();
        for (char next = input.charAt(at++); next != '"'; next = input.charAt(at++)) {
            if (next != '\\') {
                text.append(next);
            } else if (input.charAt(at++) == 'u') {
                at += 4;
                text.append((char) Integer.parseInt(input.substring(at - 4, at), HEXADECIMAL));
            } else {
                text.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(input.charAt(at - 1))));
            }
        }
        return text.toString();
    }

    private Object readNodes(Class<?> type) throws ReflectiveOperationException {
        final java.lang.reflect.Field[] fields = nodeFields(type);
        final java.util.List<Object> nodes = new java.util.ArrayList<>();
        for (final Object value : readList(int.class)) {
            nodes.add(value == null ? null : create(type, value));
        }
        int used = 1;
        for (final Object node : nodes) {
            for (int link = 1; node != null && link < fields.length && used < nodes.size(); link++) {
                fields[link].set(node, nodes.get(used++));
            }
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    /** The declared type tells an empty tree or linked list from any other null. */
    private void write(Object value, Class<?> declared) throws ReflectiveOperationException {
        final Class<?> type = value == null ? declared : value.getClass();
        if (value instanceof CharSequence || value instanceof Character) {
            writeText(value.toString());
        } else if (value instanceof java.util.Collection) {
            write(((java.util.Collection<?>) value).toArray(), declared);
        } else if (value != null && type.isArray()) {
            out.append('[');
            for (int index = 0; index < java.lang.reflect.Array.getLength(value); index++) {
                out.append(index > 0 ? "," : "");
                write(java.lang.reflect.Array.get(value, index), type.getComponentType());
            }
            out.append(']');
        } else if (value instanceof Number || nodeFields(type).length == 0) {
            out.append(value);
        } else {
            write(flatten(value, nodeFields(type)), declared);
        }
    }

    private void writeText(String text) {
        out.append('"');
        for (final char next : text.toCharArray()) {
            out.append(next == '"' || next == '\\' ? "\\" : "");
            if (next < ' ') {
                out.append(String.format("\\u%04x", (int) next));
            } else {
                out.append(next);
            }
        }
        out.append('"');
    }

    /** A linked list's values, or a tree's in level order. */
    private static java.util.List<Object> flatten(Object first, java.lang.reflect.Field[] fields)
            throws IllegalAccessException {
        final java.util.List<Object> all = new java.util.ArrayList<>();
        all.add(first);
        int end = 0;
        for (int index = 0; index < all.size(); index++) {
            final Object node = all.get(index);
            if (all.size() > MAX_NODES) {
                throw new IllegalStateException("the nodes of the answer form a cycle");
            } else if (node != null) {
                for (int link = 1; link < fields.length; link++) {
                    all.add(fields[link].get(node));
                }
                all.set(index, fields[0].get(node));
                end = index + 1;
            }
        }
        return all.subList(0, end);
    }
}
