package dev.furrow.bench.peers;

import com.artemis.BaseSystem;
import com.artemis.SystemInvocationStrategy;
import dev.furrow.bench.model.Rules;

/**
 * Goes through the systems {@link Rules#ROUNDS} times a tick, since Artemis takes only one system
 * of a class. It applies deferred changes around the tick, as Furrow does, and so spares Artemis
 * its default look for them after every system.
 */
final class ArtemisRounds extends SystemInvocationStrategy {
  @Override
  protected void process() {
    updateEntityStates();
    BaseSystem[] all = systems.getData();
    for (int round = 0; round < Rules.ROUNDS; round++) {
      for (int i = 0, count = systems.size(); i < count; i++) {
        if (!disabled.unsafeGet(i)) {
          all[i].process();
        }
      }
    }
    updateEntityStates();
  }
}
