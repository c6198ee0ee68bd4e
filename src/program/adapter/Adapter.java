import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/*
 * Makes a Java solver that answers one query fit for `pots test --batch`.
 *
 *     javac -d classes Main.java && javac -d adapter Adapter.java
 *     pots test --batch java -cp adapter Adapter classes Main
 *
 * It loads the solver's classes afresh for each line of stdin.
 * Generated; to make it again:  pots generate adapter --language java -o Adapter.java
 */
public final class Adapter {
    private static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);

    public static void main(String[] args) throws Throwable {
        if (args.length < 2) fail("name the solver, as in: java -cp adapter Adapter classes Main");
        List<String> lines = new ArrayList<>();
        BufferedReader stdin = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = stdin.readLine()) != null; ) lines.add(line + "\n");
        boolean isBatch = lines.size() > 1;

        Thread onExit = new Thread("adapter") {
            @Override public void run() {
                fail("System.exit ends the whole batch; return from main, or give --no-batch");
            }
        };
        if (isBatch) Runtime.getRuntime().addShutdownHook(onExit);
        try {
            for (String line : lines) answer(line, args, isBatch);
        } catch (Throwable error) {
            throw withoutOurFrames(error instanceof InvocationTargetException ? error.getCause() : error);
        } finally {
            Runtime.getRuntime().removeShutdownHook(onExit);
        }
    }

    private static void answer(String line, String[] args, boolean isBatch) throws Exception {
        // Like Java's own, these streams can be closed, and nothing flushes them at the end.
        Output output = new Output();
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(line.getBytes())));
        System.setOut(new PrintStream(new BufferedOutputStream(output), true));

        Method main = new Loader(args[0]).loadClass(args[1]).getMethod("main", String[].class);
        if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) {
            fail("the solver needs a public static void main(String[])");
        }
        main.setAccessible(true);
        main.invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
        while (joinThread()) {}

        if (isBatch && Thread.activeCount() > 1) fail("a daemon thread outlives the solver; give --no-batch");
        if (isBatch && output.wouldBlend()) fail("an output does not begin with an answer");
        if (output.last != '\n') STDOUT.write('\n');
    }

    /** Waits for one of the threads that would keep Java running, if there is one. */
    private static boolean joinThread() throws InterruptedException {
        Thread[] threads = new Thread[Thread.activeCount() + 16];
        Thread.enumerate(threads);
        for (Thread thread : threads) {
            if (thread != null && thread != Thread.currentThread() && !thread.isDaemon()) {
                thread.join();
                return true;
            }
        }
        return false;
    }

    /** So that an error's place is in the solver. */
    private static Throwable withoutOurFrames(Throwable error) {
        for (Throwable link = error; link != null; link = link.getCause()) {
            link.setStackTrace(Arrays.stream(link.getStackTrace())
                    .filter(frame -> !"Adapter.java".equals(frame.getFileName()))
                    .toArray(StackTraceElement[]::new));
        }
        return error;
    }

    private static void fail(String complaint) {
        System.err.println("adapter error: " + complaint);
        Runtime.getRuntime().halt(1);
    }

    /** One query's way to stdout. Closing it leaves stdout open. */
    private static final class Output extends OutputStream {
        /** The first byte that is not white space, or -1. */
        int first = -1;
        int last = '\n';

        @Override public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int at = offset; first < 0 && at < offset + length; at++) {
                if (" \t\n\013\f\r".indexOf(bytes[at]) < 0) first = bytes[at] & 0xff;
            }
            if (length > 0) last = bytes[offset + length - 1];
            STDOUT.write(bytes, offset, length);
        }

        /** An output that is blank, or begins like an operation, would blend into its neighbours. */
        boolean wouldBlend() {
            return first < 0 || "FPD".indexOf(first) >= 0;
        }
    }

    /** Each loader has classes of its own, and so new static fields. */
    private static final class Loader extends ClassLoader {
        private final String folder;

        Loader(String folder) {
            super(getSystemClassLoader().getParent());
            this.folder = folder;
        }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes;
            try {
                bytes = Files.readAllBytes(Paths.get(folder, name.replace('.', '/').concat(".class")));
            } catch (IOException error) {
                throw new ClassNotFoundException(name + " in " + folder);
            }
            String text = new String(bytes, StandardCharsets.ISO_8859_1);
            if (text.contains("java/io/FileDescriptor") || text.contains("/dev/stdin") || text.contains("/dev/stdout")) {
                fail(name + " goes around System.in or System.out; use those, or test without the adapter");
            }
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
