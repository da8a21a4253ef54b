package dev.furrow.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the bytecode shows of a method that one entity's own object has, and whose only parameter is
 * a handle on that entity.
 *
 * @param sideEffect the first thing that it touches besides its own fields, the handle, what it
 *     makes and what nobody owns; or null
 * @param escape why the handle may outlive the call, or null; if it may, the calls are incomplete
 * @param showsIdentity whether it compares the object with another, or stores it; known if it has
 *     no side effect
 * @param calls those that it may make on the handle
 */
public record Usage(
    @Nullable String sideEffect, @Nullable String escape, boolean showsIdentity, List<Call> calls) {
  /**
   * One call on the handle.
   *
   * @param subject the class that the first argument names or has, or null if that is not known
   * @param source the file and the line
   */
  public record Call(String method, @Nullable Class<?> subject, String source) {}
}
