package sample;

import static java.util.Objects.requireNonNull;

import java.io.*;
import java.util.*;
import java.util.function.Function;

/** A little of everything, in a file that compiles alone. */
sealed interface Shape permits Circle, Square {
    double UNIT = 0x1.0p0;

    default boolean isLarge() { return area() > 1e3 * UNIT; }

    double area();
}

record Circle(double radius) implements Shape {
    Circle {
        assert radius >= 0 : "negative";
    }

    public double area() { return Math.PI * radius * radius; }
}

non-sealed class Square implements Shape {
    protected final int side;

    Square(int side) { this.side = side; }

    Square() { this(1_000); }

    @Override
    public double area() { return (double) side * side; }
}

@interface Checked {
    String[] by() default {"a", "b"};
}

enum Colour {
    RED('r') {
        @Override char initial() { return 'R'; }
    },
    GREEN('\u0067');

    private final char letter;

    Colour(char letter) { this.letter = letter; }

    char initial() { return letter; }
}

@Checked(by = "c")
class Stock<T extends Comparable<T> & Serializable> {
    static final Map<String, List<int[]>> CACHE = new HashMap<>();
    int record, sealed = 2, var[] = {1, 2,};

    static { CACHE.clear(); }

    static <R> List<R> map(Function<? super String, R> f, String... words) throws IOException {
        var results = new ArrayList<R>(words.length >> 1);
        outer:
        for (int i = 0, n = words.length; i < n; i++) {
            for (char c : requireNonNull(words[i]).toCharArray())
                if (c == '\n') continue outer;
                else if (c < ' ') break;
            try (Reader in = new StringReader(words[i])) {
                results.add(f.apply(words[i] + in.read()));
            } catch (IllegalStateException | NullPointerException e) {
                throw new IOException(e);
            } finally {
                n >>>= 0;
            }
        }
        return results;
    }

    String describe(Object o) throws IOException {
        Runnable r = () -> { do record++; while (record < -sealed); };
        synchronized (this) { r.run(); }
        Stock.<Integer>map(String::length, int[].class.getName(), """
            a "text" block""");
        return switch (o) {
            case null -> "nothing";
            case Circle(var radius) when radius > 2 -> o instanceof Shape s && s.isLarge() ? "large" : "round";
            default -> {
                switch (var[0]) { case 1, 2: record = ~record; default: }
                yield (String) new Object[] {"other"}[0];
            }
        };
    }
}
