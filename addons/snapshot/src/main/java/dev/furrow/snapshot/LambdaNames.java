package dev.furrow.snapshot;

import dev.furrow.spi.Analyser;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a lambda's method again after its class was edited. The compiler numbers the lambdas of one
 * shape in one method from 1, so a name alone could come to mean another of them. A file has the
 * name and the hash of each of those, as in {@code lambda$init$5c1f$2#9e3a,77b0}.
 */
final class LambdaNames {
  private static final Pattern NUMBERED =
      Pattern.compile("(lambda\\$[^#]*\\$)([1-9]\\d{0,4})(?:#(.*))?");

  private LambdaNames() {}

  static String toSaved(Analyser analyser, Class<?> lambda, SerializedLambda code) {
    String method = code.getImplMethodName();
    Matcher name = NUMBERED.matcher(method);
    for (Class<?> owner : lambda.getNestHost().getNestMembers()) {
      if (name.matches() && owner.getName().equals(code.getImplClass().replace('/', '.'))) {
        List<String> family = family(analyser, owner, name.group(1));
        if (Integer.parseInt(name.group(2)) <= family.size()) {
          return method + "#" + String.join(",", family);
        }
      }
    }
    return method;
  }

  /** Returns null if it cannot be told which method that now is. */
  static @Nullable String toPresent(Analyser analyser, Class<?> owner, String saved) {
    Matcher name = NUMBERED.matcher(saved);
    if (!name.matches() || name.group(3) == null) {
      return saved;
    }
    List<String> then = new ArrayList<>(List.of(name.group(3).split(",", -1)));
    List<String> now = family(analyser, owner, name.group(1));
    int position = Integer.parseInt(name.group(2)) - 1;
    if (position >= then.size()) {
      throw SnapshotException.corrupt("a lambda's name is incomplete");
    } else if (now.isEmpty()) {
      return then.size() == 1 ? name.group(1) + 1 : null;
    }
    String hash = then.get(position);
    if (now.size() == then.size()) {
      then.set(position, now.get(position));
    }
    // If the others are as they were, this one has at most been edited.
    int found = now.equals(then) ? position : now.indexOf(hash);
    return found < 0 ? null : name.group(1) + (found + 1);
  }

  private static List<String> family(Analyser analyser, Class<?> owner, String stem) {
    Map<String, Integer> lambdas = analyser.lambdasIn(owner);
    List<String> hashes = new ArrayList<>();
    for (Integer hash; (hash = lambdas.get(stem + (hashes.size() + 1))) != null; ) {
      hashes.add(Integer.toHexString(hash));
    }
    return hashes;
  }
}
