package dev.furrow.app.discovery.farm.barn;

import dev.furrow.Component;

public record Hay() implements Component {}
