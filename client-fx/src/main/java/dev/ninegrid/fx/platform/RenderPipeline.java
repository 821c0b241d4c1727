package dev.ninegrid.fx.platform;

import javafx.application.ConditionalFeature;
import javafx.application.Platform;

/** Tells whether JavaFX renders in software on this machine. */
public final class RenderPipeline {
    /** With no graphics card, each frame of even a small animation copies the whole window. */
    public static final boolean IN_SOFTWARE = !Platform.isSupported(ConditionalFeature.SCENE3D);

    private RenderPipeline() {}
}
