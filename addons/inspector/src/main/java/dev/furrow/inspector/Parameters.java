package dev.furrow.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.furrow.Entity;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's query. Each call refuses a value that does not fit. */
final class Parameters {
  private final Map<String, String> values = new HashMap<>();

  Parameters(@Nullable String query) {
    for (String pair : query == null || query.isEmpty() ? new String[0] : query.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      String name = URLDecoder.decode(parts[0], UTF_8);
      if (values.put(name, parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8)) != null) {
        throw new Refusal(400, "The parameter '" + name + "' is given twice.");
      }
    }
  }

  /** Refuses any other. */
  Parameters only(String... names) {
    for (String name : values.keySet()) {
      if (!List.of(names).contains(name)) {
        throw new Refusal(
            400, "There is no parameter '%s' here. It takes %s.".formatted(name, List.of(names)));
      }
    }
    return this;
  }

  @Nullable String text(String name) {
    return values.get(name);
  }

  String required(String name) {
    String text = values.get(name);
    if (text == null) {
      throw new Refusal(400, "The parameter '" + name + "' is missing.");
    }
    return text;
  }

  long whole(String name, long byDefault, long most) {
    String text = values.getOrDefault(name, Long.toString(byDefault));
    if (!text.matches("\\d{1,18}") || Long.parseLong(text) > most) {
      throw wrong(name, "a whole number from 0 to " + most);
    }
    return Long.parseLong(text);
  }

  double number(String name) {
    try {
      double number = Double.parseDouble(required(name));
      if (Double.isFinite(number)) {
        return number;
      }
    } catch (NumberFormatException _) {
      // It is refused below, as a NaN is.
    }
    throw wrong(name, "a finite number");
  }

  Entity entity(String name) {
    Entity entity = Search.handleIn(required(name));
    if (entity == null) {
      throw wrong(name, "a handle, such as 41v3");
    }
    return entity;
  }

  /** Returns the past tick that is asked for, or null for the present. */
  @Nullable Long at() {
    return values.containsKey("at") ? whole("at", 0, Long.MAX_VALUE) : null;
  }

  Search search() {
    return new Search(values.getOrDefault("q", ""));
  }

  private Refusal wrong(String name, String expected) {
    return new Refusal(
        400, "The parameter '%s' cannot be '%s'. Pass %s.".formatted(name, text(name), expected));
  }
}
