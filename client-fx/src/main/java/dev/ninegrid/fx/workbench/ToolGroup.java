package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.workbench.tool.WorkbenchTool;

/** The groups in which the dock offers its tools. */
enum ToolGroup {
    EXPLAIN,
    SPACE,
    NETCODE,
    RUN;

    static ToolGroup of(WorkbenchTool tool) {
        return switch (tool) {
            case ASK, INSPECTOR, FRAMES -> EXPLAIN;
            case ZONE, AOI, NAVMESH -> SPACE;
            case FRAME_QUEUE, NETWORK, SIMULATOR, COMPARE -> NETCODE;
            case SERVER, CONTROL, RECORD -> RUN;
        };
    }

    String title() {
        return switch (this) {
            case EXPLAIN -> tr("Explain");
            case SPACE -> tr("Space");
            case NETCODE -> tr("Netcode");
            case RUN -> tr("Run");
        };
    }
}
