/** What the engine and add-ons need from the API. Programs that use Furrow need none of it. */
@NullMarked
package dev.furrow.spi;

import org.jspecify.annotations.NullMarked;
