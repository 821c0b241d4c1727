package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.UiText.tr;
import static dev.ninegrid.fx.language.UiText.trAs;

import dev.ninegrid.fx.workbench.tool.WorkbenchTool;

/** The groups in which the dock offers its tools. */
enum ToolGroup {
    EXPLAIN,
    WORLD,
    NETCODE,
    RUN;

    static ToolGroup of(WorkbenchTool tool) {
        return switch (tool) {
            case ASK, VALUES, INSPECTOR, FRAMES -> EXPLAIN;
            case ZONE, AOI, NAVMESH -> WORLD;
            case FRAME_QUEUE, NETWORK, SIMULATOR, COMPARE -> NETCODE;
            case SERVER, CONTROL, RECORD -> RUN;
        };
    }

    String title() {
        return switch (this) {
            case EXPLAIN -> tr("Explain");
            case WORLD -> trAs("tools", "World");
            case NETCODE -> tr("Netcode");
            case RUN -> tr("Run");
        };
    }
}
