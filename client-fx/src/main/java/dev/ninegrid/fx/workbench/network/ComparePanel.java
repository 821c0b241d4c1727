package dev.ninegrid.fx.workbench.network;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;

/** The Compare tool's panel. The two views and their figures are in the map area. */
public final class ComparePanel extends ToolPanel {
    public ComparePanel() {
        super("compare", WorkbenchTool.COMPARE);
        getChildren()
                .add(explain(
                        WorkbenchControls.note(
                                "muted",
                                tr("The map is split, with frame sync on the left and state sync on the right.")),
                        Glossary.FRAME_SYNC,
                        Glossary.STATE_SYNC));
        listTerms(Glossary.POSITION_ERROR);
    }
}
