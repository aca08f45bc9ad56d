import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Prints a line for each file that a list names: "syntax" and the code of the first error of javac's parser, or else
 * "ok" and the bytes that each class and method spans. A name that ends in ! is also analysed, which may give "meaning".
 */
public class Javac {
    public static void main(String[] args) throws Exception {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            var path = Path.of(line.replace("!", ""));
            var faults = new DiagnosticCollector<JavaFileObject>();
            var task = (JavacTask) compiler.getTask(null, files, faults, List.of("-proc:none"), null, files.getJavaFileObjects(path));
            var unit = task.parse().iterator().next();
            var verdict = firstError("syntax", faults).orElse("ok" + spans(task, unit, Files.readString(path)));
            if (line.endsWith("!") && verdict.startsWith("ok")) {
                task.analyze();
                verdict = firstError("meaning", faults).orElse(verdict);
            }
            System.out.println(verdict);
        }
    }

    static Optional<String> firstError(String stage, DiagnosticCollector<JavaFileObject> faults) {
        return faults.getDiagnostics().stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR).map(d -> stage + " " + d.getCode()).findFirst();
    }

    static String spans(JavacTask task, CompilationUnitTree unit, String text) {
        var offsets = new int[text.length() + 1];
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            offsets[i + 1] = offsets[i] + (c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3);
        }
        var positions = Trees.instance(task).getSourcePositions();
        var out = new StringBuilder();
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void nothing) {
                if (tree instanceof MethodTree || tree instanceof ClassTree c && !c.getSimpleName().isEmpty()) {
                    out.append(" " + offset(positions.getStartPosition(unit, tree)) + "-" + offset(positions.getEndPosition(unit, tree)));
                }
                return super.scan(tree, nothing);
            }

            int offset(long position) {
                return offsets[(int) Math.max(0, position)];
            }
        }.scan(unit, null);
        return out.toString();
    }
}
