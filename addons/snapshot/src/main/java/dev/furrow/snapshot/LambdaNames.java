package dev.furrow.snapshot;

import dev.furrow.spi.Analyser;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a lambda's method again after its class was edited. A compiler numbers a method's lambdas,
 * so a name alone could come to mean another of that family. A file has the name, the position in
 * the family, and the hash of each member, as in {@code lambda$init$5c1f$2#1#9e3a,77b0}.
 */
final class LambdaNames {
  private static final Pattern NUMBERED = Pattern.compile("([^#]*\\$)\\d{1,5}");
  private static final Pattern SAVED = Pattern.compile(NUMBERED.pattern() + "#(\\d{1,5})#([^#]*)");

  private LambdaNames() {}

  static String toSaved(Analyser analyser, Class<?> lambda, SerializedLambda code) {
    String method = code.getImplMethodName();
    Matcher name = NUMBERED.matcher(method);
    if (method.contains("lambda$") && name.matches()) {
      for (Class<?> owner : lambda.getNestHost().getNestMembers()) {
        if (owner.getName().equals(code.getImplClass().replace('/', '.'))) {
          List<String> family = family(owner, name.group(1));
          String hashes = String.join(",", hashes(analyser, owner, family));
          return method + "#" + family.indexOf(method) + "#" + hashes;
        }
      }
    }
    return method;
  }

  /** Returns null if it cannot be told which method that now is. */
  static @Nullable String toPresent(Analyser analyser, Class<?> owner, String saved) {
    Matcher name = SAVED.matcher(saved);
    if (!name.matches()) {
      return saved;
    }
    List<String> then = new ArrayList<>(List.of(name.group(3).split(",", -1)));
    int position = Integer.parseInt(name.group(2));
    if (position >= then.size()) {
      throw SnapshotException.corrupt("a lambda's name is incomplete");
    }
    List<String> family = family(owner, name.group(1));
    List<String> now = hashes(analyser, owner, family);
    String hash = then.get(position);
    if (now.size() == then.size()) {
      then.set(position, now.get(position));
    }
    // If the others are as they were, this one has at most been edited.
    int found = now.equals(then) ? position : now.indexOf(hash);
    return found < 0 ? null : family.get(found);
  }

  /** Returns the methods that are named by a stem and a number, in the order of the numbers. */
  private static List<String> family(Class<?> owner, String stem) {
    return Arrays.stream(owner.getDeclaredMethods())
        .map(Method::getName)
        .filter(Pattern.compile(Pattern.quote(stem) + "\\d+").asMatchPredicate())
        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  private static List<String> hashes(Analyser analyser, Class<?> owner, List<String> family) {
    Map<String, Integer> lambdas = analyser.lambdasIn(owner);
    if (family.size() > 1 && lambdas.isEmpty()) {
      throw new SnapshotException(
          ("The lambdas of %s cannot be told apart, since its class file was compiled again after"
                  + " the program started, or cannot be read. Restart the program, or use method"
                  + " references.")
              .formatted(owner.getName()));
    }
    return family.stream().map(name -> Integer.toHexString(lambdas.getOrDefault(name, 0))).toList();
  }
}
