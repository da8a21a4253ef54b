package dev.furrow.logic;

import dev.furrow.Group;
import dev.furrow.spi.SystemDefinition;

/** The logic that {@link Logic#of} returns. It is never stored: its entities' list says all. */
final class FunctionLogic extends Logic {
  final SystemDefinition definition;

  FunctionLogic(SystemDefinition definition) {
    this.definition = definition;
  }

  @Override
  protected Group group() {
    return definition.group();
  }
}
