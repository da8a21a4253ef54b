package checks

import dev.furrow.*
import dev.furrow.Systems.*

@JvmRecord data class Height(val metres: Float) : Component

@JvmRecord data class Growth(val rate: Float) : Component

class Season(private val gain: Float) {
  fun pass(h: Height) = h.copy(metres = h.metres + gain)
}

fun grow(e: Entity, h: Height, all: Lookup<Growth>) = Height(h.metres + all.get(e).rate)

private fun sway(h: Height, rng: Rng) = Height(h.metres + rng.nextInt(1))

inline fun <reified T> inlined() = each { _: Height -> Height(T::class.java.name.length.toFloat()) }

/** Ticks two trees, of which one has no Growth if [isMixed], and says what became of the first. */
fun outcome(isMixed: Boolean = false, system: () -> SystemSpec): String =
  World.create().use { world ->
    val tree = world.spawn(Height(1f), Growth(2f))
    if (isMixed) world.spawn(Height(1f))
    try {
      world.schedule(system())
      world.tick()
      "${world.get(tree, Height::class.java)} ${world.explain()}"
    } catch (e: RuntimeException) {
      generateSequence<Throwable>(e) { it.cause }.joinToString()
    }
  }

fun String.has(vararg parts: String) = parts.forEach { check(it in this) { "No \"$it\" in: $this" } }

fun main() {
  outcome { each { h: Height, g: Growth -> Height(h.metres + g.rate) }.requireVector() }
    .has("metres=3.0", "lambda at Checks.kt:")
  outcome { each(Season(4f)::pass).requireVector() }.has("metres=5.0", "Season::pass")
  outcome { each(::grow).requireParallel() }.has("metres=3.0", "ChecksKt::grow")
  outcome { each(::sway).requireParallel() }.has("metres=1.0", "ChecksKt::sway")
  outcome { each { h: Height, rng: Rng -> sway(h, rng) } }.has("Add named()")
  outcome { inlined<String>() }.has("outside any inline function")
  outcome(isMixed = true) { each { h: Height, _: Growth -> h }.optional(Growth::class.java) }
    .has("NullPointerException")
}
