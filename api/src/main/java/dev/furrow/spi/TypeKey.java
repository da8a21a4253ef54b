package dev.furrow.spi;

import dev.furrow.Component;
import dev.furrow.TagKey;
import org.jspecify.annotations.Nullable;

/**
 * A component type that an add-on makes at run time, so that one class can stand behind many. A
 * {@link dev.furrow.Filter} takes it as it takes a class.
 *
 * @param type the record that holds its values
 * @param subject tells it from the other keys of that record, by {@code equals}
 * @param name the subject's, the same in every process; it decides storage order
 * @param label what messages call it; if empty, they leave it out
 * @param whyNoCopy why an entity that has it cannot be copied, or null if one can
 */
public record TypeKey(
    Class<? extends Component> type,
    Object subject,
    String name,
    String label,
    @Nullable String whyNoCopy)
    implements TagKey {
  @Override
  public String toString() {
    return label;
  }
}
