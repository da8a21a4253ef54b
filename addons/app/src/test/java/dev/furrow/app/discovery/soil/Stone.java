package dev.furrow.app.discovery.soil;

import dev.furrow.Component;

public record Stone() implements Component {}
