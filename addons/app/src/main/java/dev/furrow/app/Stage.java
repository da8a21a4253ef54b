package dev.furrow.app;

/** The steps of {@link App#start}, in order. Each is taken for every world before the next. */
public enum Stage {
  /** The run before is stopped. */
  END_PREVIOUS,

  /** The enabled features, those that they nest, and the subsystems are made. */
  INSTANTIATE,

  /** The world is made, with its lifetime, authoring, context and configuration as resources. */
  CREATE_WORLD,

  /** The app's groups are added, then the features', and the disabled ones are disabled. */
  CREATE_GROUPS,

  /** The marked types in the features' packages are registered. */
  DISCOVER,

  /** The app's registrars run, and then each {@link Feature#register}. */
  REGISTER,

  /** Each {@link Subsystem#preInitialize} runs. */
  PRE_INITIALIZE,

  /** Each {@link Subsystem#initialize} runs, and may wait. */
  INITIALIZE,

  /** The systems that were added or discovered are initialised and scheduled. */
  INITIALIZE_SYSTEMS,

  /** The app's scenes are read, and they and all other intents become entities. */
  AUTHOR,

  /** The runner is made, published as a resource, and started. */
  START_RUNNER
}
