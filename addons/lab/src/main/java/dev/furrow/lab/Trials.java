package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

/** A plan and its model, which is all that a worker needs. */
@SuppressWarnings("ArrayRecordComponent") // Jobs are not compared.
record Trials<P extends Record>(Model<P, ?> model, Class<P> parameters, Plan plan, int[] draws)
    implements Workers.Job {
  @Override
  public byte[] run(int run) {
    Shape results = Shape.of(plan.results());
    Batch point = plan.point(run / plan.replicates(), draws);
    try {
      P built = parameters.cast(Shape.of(parameters).build(point.columns, 0));
      Record result = model.run(built, plan.seedOf(point, run % plan.replicates()));
      return Outcome.of(run, results, requireNonNull(result, "The model returned null.")).encode();
    } catch (Exception | Error e) {
      return Outcome.failed(run, results, e).encode();
    }
  }
}
