package dev.furrow.examples;

/**
 * An image as plain numbers, which keeps the examples free of AWT.
 *
 * @param pixels one {@code 0xRRGGBB} a pixel, row by row from the top left
 */
@SuppressWarnings("ArrayRecordComponent") // Handed over once, and never compared.
public record Picture(int width, int height, int[] pixels) {}
