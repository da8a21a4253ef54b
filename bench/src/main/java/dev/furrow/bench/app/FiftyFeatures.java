package dev.furrow.bench.app;

import static dev.furrow.Systems.each;

import dev.furrow.Component;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.app.Feature;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** Fifty features, each with a component, a resource and a system of its own. */
public final class FiftyFeatures {
  public static final List<Class<? extends Part>> ALL =
      List.of(
          F0.class, F1.class, F2.class, F3.class, F4.class, F5.class, F6.class, F7.class, F8.class,
          F9.class, F10.class, F11.class, F12.class, F13.class, F14.class, F15.class, F16.class,
          F17.class, F18.class, F19.class, F20.class, F21.class, F22.class, F23.class, F24.class,
          F25.class, F26.class, F27.class, F28.class, F29.class, F30.class, F31.class, F32.class,
          F33.class, F34.class, F35.class, F36.class, F37.class, F38.class, F39.class, F40.class,
          F41.class, F42.class, F43.class, F44.class, F45.class, F46.class, F47.class, F48.class,
          F49.class);

  /** By feature. */
  static final List<Class<? extends Component>> COMPONENTS =
      List.of(
          C0.class, C1.class, C2.class, C3.class, C4.class, C5.class, C6.class, C7.class, C8.class,
          C9.class, C10.class, C11.class, C12.class, C13.class, C14.class, C15.class, C16.class,
          C17.class, C18.class, C19.class, C20.class, C21.class, C22.class, C23.class, C24.class,
          C25.class, C26.class, C27.class, C28.class, C29.class, C30.class, C31.class, C32.class,
          C33.class, C34.class, C35.class, C36.class, C37.class, C38.class, C39.class, C40.class,
          C41.class, C42.class, C43.class, C44.class, C45.class, C46.class, C47.class, C48.class,
          C49.class);

  record Age(float seconds) implements Component {}

  /** Publishes itself. Every tenth first waits for the next one. */
  public abstract static class Part extends Feature {
    @Override
    protected void initialize() throws TimeoutException {
      int position = ALL.indexOf(getClass());
      if (position % 10 == 0) {
        var _ = await(ALL.get(position + 1));
      }
      world().setResource(this);
      schedule(system(position));
    }
  }

  private FiftyFeatures() {}

  static SystemSpec system(int position) {
    return each(FiftyFeatures::grow).with(COMPONENTS.get(position)).named("system " + position);
  }

  private static Age grow(Age age, Tick tick) {
    return new Age(age.seconds() + tick.dt());
  }

  static final class F0 extends Part {}

  static final class F1 extends Part {}

  static final class F2 extends Part {}

  static final class F3 extends Part {}

  static final class F4 extends Part {}

  static final class F5 extends Part {}

  static final class F6 extends Part {}

  static final class F7 extends Part {}

  static final class F8 extends Part {}

  static final class F9 extends Part {}

  static final class F10 extends Part {}

  static final class F11 extends Part {}

  static final class F12 extends Part {}

  static final class F13 extends Part {}

  static final class F14 extends Part {}

  static final class F15 extends Part {}

  static final class F16 extends Part {}

  static final class F17 extends Part {}

  static final class F18 extends Part {}

  static final class F19 extends Part {}

  static final class F20 extends Part {}

  static final class F21 extends Part {}

  static final class F22 extends Part {}

  static final class F23 extends Part {}

  static final class F24 extends Part {}

  static final class F25 extends Part {}

  static final class F26 extends Part {}

  static final class F27 extends Part {}

  static final class F28 extends Part {}

  static final class F29 extends Part {}

  static final class F30 extends Part {}

  static final class F31 extends Part {}

  static final class F32 extends Part {}

  static final class F33 extends Part {}

  static final class F34 extends Part {}

  static final class F35 extends Part {}

  static final class F36 extends Part {}

  static final class F37 extends Part {}

  static final class F38 extends Part {}

  static final class F39 extends Part {}

  static final class F40 extends Part {}

  static final class F41 extends Part {}

  static final class F42 extends Part {}

  static final class F43 extends Part {}

  static final class F44 extends Part {}

  static final class F45 extends Part {}

  static final class F46 extends Part {}

  static final class F47 extends Part {}

  static final class F48 extends Part {}

  static final class F49 extends Part {}

  record C0(int value) implements Component {}

  record C1(int value) implements Component {}

  record C2(int value) implements Component {}

  record C3(int value) implements Component {}

  record C4(int value) implements Component {}

  record C5(int value) implements Component {}

  record C6(int value) implements Component {}

  record C7(int value) implements Component {}

  record C8(int value) implements Component {}

  record C9(int value) implements Component {}

  record C10(int value) implements Component {}

  record C11(int value) implements Component {}

  record C12(int value) implements Component {}

  record C13(int value) implements Component {}

  record C14(int value) implements Component {}

  record C15(int value) implements Component {}

  record C16(int value) implements Component {}

  record C17(int value) implements Component {}

  record C18(int value) implements Component {}

  record C19(int value) implements Component {}

  record C20(int value) implements Component {}

  record C21(int value) implements Component {}

  record C22(int value) implements Component {}

  record C23(int value) implements Component {}

  record C24(int value) implements Component {}

  record C25(int value) implements Component {}

  record C26(int value) implements Component {}

  record C27(int value) implements Component {}

  record C28(int value) implements Component {}

  record C29(int value) implements Component {}

  record C30(int value) implements Component {}

  record C31(int value) implements Component {}

  record C32(int value) implements Component {}

  record C33(int value) implements Component {}

  record C34(int value) implements Component {}

  record C35(int value) implements Component {}

  record C36(int value) implements Component {}

  record C37(int value) implements Component {}

  record C38(int value) implements Component {}

  record C39(int value) implements Component {}

  record C40(int value) implements Component {}

  record C41(int value) implements Component {}

  record C42(int value) implements Component {}

  record C43(int value) implements Component {}

  record C44(int value) implements Component {}

  record C45(int value) implements Component {}

  record C46(int value) implements Component {}

  record C47(int value) implements Component {}

  record C48(int value) implements Component {}

  record C49(int value) implements Component {}
}
