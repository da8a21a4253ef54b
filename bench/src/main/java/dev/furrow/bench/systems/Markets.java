package dev.furrow.bench.systems;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.measure;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.World;
import java.util.List;

/** Derivatives, loans and shops. */
final class Markets {
  private static final double TRADING_DAY = 1.0 / 252;
  private static final double START_PRICE = 100;

  enum Right {
    CALL,
    PUT
  }

  record Option(Right right, double strike, double term, double volatility) implements Component {}

  record Quote(double yearsLeft, double price, double delta) implements Component {}

  record Listing(Option option, Quote quote) implements Bundle {}

  record Market(double spot, double rate) {}

  record Heston(
      double rate, double reversion, double meanVariance, double volOfVol, double correlation) {}

  record Path(double spot, double variance, double total, int day) implements Component {}

  record Contract(double strike, double barrier, int days) implements Component {}

  record Estimate(double mean, long paths) implements Component {}

  record Walk(Path path, Estimate estimate) implements Bundle {}

  record Trial(Walk walk, Contract contract) implements Bundle {}

  enum Rating {
    PRIME(0.002),
    GOOD(0.01),
    FAIR(0.04),
    POOR(0.15);

    final double defaultRate;

    Rating(double defaultRate) {
      this.defaultRate = defaultRate;
    }
  }

  record Loan(Rating rating, long cents, double collateral, int months) implements Component {}

  record ExpectedLoss(double dollars) {}

  record Shop(int stock, int priceCents, int deliveryIn, long profitCents) implements Component {}

  record Ware(int costCents, int reorderAt, int batch, float footfall, float elasticity)
      implements Component {}

  record Stall(Shop shop, Ware ware) implements Bundle {}

  private Markets() {}

  static List<Specimen> specimens() {
    return List.of(
        Specimen.of("black-scholes", each(Markets::price), Markets::options),
        Specimen.of("heston-paths", each(Markets::simulate), Markets::trials),
        Specimen.of(
            "credit-loss",
            measure(Markets::expectedLoss).sum().into(ExpectedLoss::new),
            Markets::loans),
        Specimen.of("shop-prices", each(Markets::trade), Markets::stalls));
  }

  static Quote price(Option option, Quote quote, Market market, Tick tick) {
    if (option.volatility() <= 0) {
      throw new IllegalArgumentException(
          "A volatility cannot be " + option.volatility() + ". Pass a positive one.");
    }
    double years = quote.yearsLeft() - tick.seconds() * TRADING_DAY;
    if (years < TRADING_DAY) {
      years = option.term();
    }
    double spread = option.volatility() * Math.sqrt(years);
    double d1 =
        (Math.log(market.spot() / option.strike()) + market.rate() * years) / spread + spread / 2;
    double d2 = d1 - spread;
    double strike = option.strike() * Math.exp(-market.rate() * years);
    return switch (option.right()) {
      case CALL -> new Quote(years, market.spot() * normal(d1) - strike * normal(d2), normal(d1));
      case PUT ->
          new Quote(years, strike * normal(-d2) - market.spot() * normal(-d1), normal(d1) - 1);
    };
  }

  /** The normal distribution function, by Abramowitz and Stegun's polynomial. */
  private static double normal(double x) {
    if (x < 0) {
      return 1 - normal(-x);
    }
    if (x > 8) {
      return 1;
    }
    double k = 1 / (1 + 0.2316419 * x);
    double series =
        k
            * (0.31938153
                + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))));
    return 1 - series * Math.exp(-x * x / 2) / Math.sqrt(Math.TAU);
  }

  /** Prices an Asian call with a knock-out barrier, a day a tick and one path after another. */
  static Walk simulate(Path path, Estimate estimate, Contract contract, Heston model, Rng rng) {
    double z1 = rng.nextGaussian();
    double rho = model.correlation();
    double z2 = rho * z1 + Math.sqrt(1 - rho * rho) * rng.nextGaussian();
    double v = Math.max(path.variance(), 0);
    double shock = Math.sqrt(v * TRADING_DAY);
    double spot = path.spot() * Math.exp((model.rate() - v / 2) * TRADING_DAY + shock * z1);
    double variance =
        path.variance()
            + model.reversion() * (model.meanVariance() - v) * TRADING_DAY
            + model.volOfVol() * shock * z2;
    Path next = new Path(spot, variance, path.total() + spot, path.day() + 1);
    boolean knockedOut = spot >= contract.barrier();
    if (!knockedOut && next.day() < contract.days()) {
      return new Walk(next, estimate);
    }
    double payoff = knockedOut ? 0 : Math.max(next.total() / next.day() - contract.strike(), 0);
    double value = payoff * Math.exp(-model.rate() * contract.days() * TRADING_DAY);
    long paths = estimate.paths() + 1;
    return new Walk(
        new Path(START_PRICE, model.meanVariance(), 0, 0),
        new Estimate(estimate.mean() + (value - estimate.mean()) / paths, paths));
  }

  static double expectedLoss(Loan loan, Tick tick) {
    double downturn = Math.sin(tick.number() * Math.TAU / 5_000);
    double owed = loan.cents() / 100.0;
    double uncovered = owed - loan.collateral() * (0.8 - 0.2 * downturn);
    if (uncovered <= 0) {
      return 0;
    }
    double yearly = Math.min(1, loan.rating().defaultRate * (1 + 0.6 * downturn));
    return uncovered * (1 - Math.pow(1 - yearly, loan.months() / 12.0));
  }

  static Shop trade(Shop shop, Ware ware, Tick tick, Rng rng) {
    int stock = shop.stock();
    int price = shop.priceCents();
    int deliveryIn = shop.deliveryIn();
    long profit = shop.profitCents();
    double demand =
        ware.footfall() * Math.pow((double) price / ware.costCents(), -ware.elasticity());
    int sold = Math.min(stock, poisson(demand, rng));
    stock -= sold;
    profit += (long) sold * price;
    if (deliveryIn > 0) {
      if (--deliveryIn == 0) {
        stock += ware.batch();
      }
    } else if (stock <= ware.reorderAt()) {
      deliveryIn = rng.nextInt(3, 15);
      profit -= (long) ware.batch() * ware.costCents();
    }
    if (tick.number() % 7 == 0) {
      price += stock < ware.reorderAt() ? price / 10 : -price / 50;
      price = Math.clamp(price, ware.costCents(), 4 * ware.costCents());
    }
    return new Shop(stock, price, deliveryIn, profit);
  }

  private static int poisson(double mean, Rng rng) {
    double limit = Math.exp(-mean);
    int count = 0;
    for (double product = rng.nextDouble(); product > limit; product *= rng.nextDouble()) {
      count++;
    }
    return count;
  }

  private static void options(World world, int n) {
    Rng rng = world.rng();
    world.setResource(new Market(START_PRICE, 0.04));
    world.spawn(
        n,
        _ -> {
          Option option =
              new Option(
                  Maths.pick(rng, Right.values()),
                  rng.nextDouble(70, 130),
                  rng.nextDouble(0.1, 2),
                  rng.nextDouble(0.12, 0.6));
          return new Listing(option, new Quote(rng.nextDouble(option.term()), 0, 0));
        });
  }

  private static void trials(World world, int n) {
    Rng rng = world.rng();
    Heston model = new Heston(0.04, 2, 0.05, 0.4, -0.7);
    world.setResource(model);
    Walk start = new Walk(new Path(START_PRICE, model.meanVariance(), 0, 0), new Estimate(0, 0));
    world.spawn(
        n,
        _ ->
            new Trial(
                start,
                new Contract(
                    rng.nextDouble(85, 110), rng.nextDouble(115, 150), rng.nextInt(21, 253))));
  }

  private static void loans(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ -> {
          long cents = rng.nextLong(100_000, 50_000_000);
          double collateral = rng.chance(0.7) ? cents / 100.0 * rng.nextDouble(0.9, 2) : 0;
          return new Loan(Maths.pick(rng, Rating.values()), cents, collateral, rng.nextInt(6, 361));
        });
  }

  private static void stalls(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ -> {
          Ware ware =
              new Ware(
                  rng.nextInt(100, 5_000),
                  rng.nextInt(10, 25),
                  rng.nextInt(40, 120),
                  rng.nextFloat(2, 8),
                  rng.nextFloat(1.1f, 2.5f));
          return new Stall(
              new Shop(rng.nextInt(ware.batch()), ware.costCents() * 3 / 2, 0, 0), ware);
        });
  }
}
