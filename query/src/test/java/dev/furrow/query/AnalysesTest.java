package dev.furrow.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Component;
import dev.furrow.Fn;
import dev.furrow.query.bytecode.Output;
import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.kernel.Kernel;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnalysesTest {
  record N(float value) implements Component {}

  @Test
  void lambdaThatCapturesAnotherValueNeedsNoNewClass() {
    assertThat(kernelOf(scaling(2))).isSameAs(kernelOf(scaling(3)));
  }

  private static Fn.Each1<N, N> scaling(float factor) {
    return n -> new N(n.value * factor);
  }

  private static Kernel kernelOf(Fn function) {
    Analyses analyses = Analyses.of(function);
    return analyses.kernel(
        analyses.user.captured(function),
        List.of(new Parameter(Parameter.Kind.COMPONENT, N.class, Object.class, false)),
        Output.COMPONENTS);
  }
}
