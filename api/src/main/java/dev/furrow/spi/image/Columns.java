package dev.furrow.spi.image;

import java.util.List;

/**
 * How the fields of a record, or an enum's ordinal, are stored. The lists have the fields in the
 * order declared, nested records depth first. An object of any other class is one reference.
 *
 * @param widths in bytes, and 0 for a reference
 * @param places the bytes of a row before it; for a reference, the references before it
 */
public record Columns(List<Integer> widths, List<Integer> places, int rowBytes, int references) {}
