package banrye.runner;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The program's classes, given fresh static state for each run.
 *
 * <p>Where it is safe, they stay loaded and compiled while their fields are zeroed and their
 * initializers called again. Otherwise each run gets a class loader of its own.
 */
final class Program {
    private final String mainName;
    private final List<ClassFile> classFiles = new ArrayList<>();
    private final Map<String, byte[]> definitions = new HashMap<>();
    private final Map<Field, Object> zeros = new HashMap<>();
    private final List<Method> initializers = new ArrayList<>();
    private final boolean staysLoaded;
    private boolean usesDescriptors;
    private Method main;

    private final class Loader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            final byte[] bytes = definitions.get(name);
            if (bytes == null) {
                return super.loadClass(name, resolve);
            }
            synchronized (this) {
                final Class<?> loaded = findLoadedClass(name);
                return loaded == null ? defineClass(name, bytes, 0, bytes.length) : loaded;
            }
        }
    }

    Program(String mainName, List<String> folders) throws IOException, ReflectiveOperationException {
        this.mainName = mainName;
        for (final String folder : folders) {
            readClasses(new File(folder));
        }
        boolean resettable = true;
        for (final ClassFile file : classFiles) {
            resettable &= file.isSynthetic() || file.canBeReset(file.name().equals(mainName));
            usesDescriptors |= file.usesDescriptors();
        }
        staysLoaded = resettable;
        for (final ClassFile file : classFiles) {
            if (staysLoaded && !file.isSynthetic()) {
                file.exposeInitializer();
            }
            definitions.put(file.name(), file.bytes());
        }
        if (!definitions.containsKey(mainName)) {
            throw new ClassNotFoundException(mainName);
        }
        final ClassLoader loader = load();
        for (final ClassFile file : classFiles) {
            if (staysLoaded && !file.isSynthetic()) {
                planReset(file, loader.loadClass(file.name()));
            }
        }
    }

    boolean usesDescriptors() {
        return usesDescriptors;
    }

    void run(String[] arguments) throws ReflectiveOperationException {
        if (!staysLoaded) {
            load();
        }
        for (final Map.Entry<Field, Object> zero : zeros.entrySet()) {
            zero.getKey().set(null, zero.getValue());
        }
        for (final Method initializer : initializers) {
            initializer.invoke(null);
        }
        main.invoke(null, (Object) arguments);
    }

    private ClassLoader load() throws ReflectiveOperationException {
        final ClassLoader loader = new Loader();
        main = loader.loadClass(mainName).getMethod("main", String[].class);
        main.setAccessible(true);
        return loader;
    }

    private void planReset(ClassFile file, Class<?> type) throws ReflectiveOperationException {
        for (final String name : file.variableNames()) {
            final Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            zeros.put(field, Array.get(Array.newInstance(field.getType(), 1), 0));
        }
        if (file.hasInitializer()) {
            final Method initializer = type.getDeclaredMethod(ClassFile.INITIALIZER);
            initializer.setAccessible(true);
            // The main class's initializer may use the others, and so comes last.
            initializers.add(file.name().equals(mainName) ? initializers.size() : 0, initializer);
        }
    }

    private void readClasses(File path) throws IOException {
        final File[] children = path.listFiles();
        if (children != null) {
            for (final File child : children) {
                readClasses(child);
            }
        } else if (path.getName().endsWith(".class")) {
            classFiles.add(new ClassFile(Files.readAllBytes(path.toPath())));
        }
    }
}
