package dev.furrow.app.discovery.checked.deep;

import dev.furrow.Component;

public record Forgotten() implements Component {}
