package dev.furrow.query;

import dev.furrow.Component;
import dev.furrow.Fn;
import dev.furrow.archetype.Layout;
import dev.furrow.archetype.UserCode;
import dev.furrow.query.bytecode.Fingerprints;
import dev.furrow.query.purity.Purity;
import dev.furrow.spi.Analyser;
import dev.furrow.spi.Usage;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers add-ons' questions about users' code. */
public final class CodeAnalyser implements Analyser {
  public static final Analyser INSTANCE = new CodeAnalyser();

  private CodeAnalyser() {}

  @Override
  public Usage usageOf(Class<?> type, Method method, Class<?> owned) {
    return Purity.usageOf(type, method, owned);
  }

  @Override
  public @Nullable String sideEffectOfReading(Class<? extends Component> type) {
    return Purity.sideEffectOfReading(List.of(Layout.of(type)));
  }

  @Override
  public String nameOf(Fn function) {
    return Analyses.of(function).user.name();
  }

  @Override
  public Object methodOf(Fn function) {
    return Analyses.of(function).user.target();
  }

  @Override
  public List<@Nullable Object> capturedBy(Fn function) {
    return Arrays.asList(Analyses.of(function).user.captured(function));
  }

  @Override
  public MethodHandles.Lookup lookupIn(Class<?> type) {
    return UserCode.lookupIn(type);
  }

  @Override
  public Map<String, Integer> lambdasIn(Class<?> type) {
    return Fingerprints.ofLambdasIn(type);
  }
}
