package dev.ninegrid.fx.workbench;

import atlantafx.base.theme.Styles;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.TilePane;

/** A toggle for each tool, in captioned groups. A wide dock fits several groups on a line. */
final class ToolChooser extends TilePane {
    private final Map<WorkbenchTool, ToggleButton> toggles = new EnumMap<>(WorkbenchTool.class);
    private final Consumer<WorkbenchTool> onToggle;

    ToolChooser(Consumer<WorkbenchTool> onToggle) {
        this.onToggle = onToggle;
        getStyleClass().add("chips");
        setPrefColumns(1);
    }

    void offer(Map<WorkbenchTool, ToolPanel> panels) {
        getChildren().clear();
        panels.forEach((tool, panel) -> {
            ToggleButton toggle = WorkbenchControls.toggle(
                    "tool-" + tool.storedName(), panel.shortTitle(), () -> onToggle.accept(tool));
            toggle.setTooltip(new Tooltip(panel.title()
                    + tool.key().map(key -> " (" + key.getName() + ")").orElse("")));
            toggles.put(tool, toggle);
        });
        for (ToolGroup group : ToolGroup.values()) {
            List<ToggleButton> members = toggles.entrySet().stream()
                    .filter(entry -> ToolGroup.of(entry.getKey()) == group)
                    .map(Map.Entry::getValue)
                    .toList();
            var row = new HBox(WorkbenchControls.caption(group.title()));
            row.setMaxWidth(USE_PREF_SIZE);
            row.getStyleClass().add("group");
            for (int index = 0; index < members.size(); index++) {
                members.get(index)
                        .getStyleClass()
                        .add(
                                index == 0
                                        ? Styles.LEFT_PILL
                                        : index == members.size() - 1 ? Styles.RIGHT_PILL : Styles.CENTER_PILL);
            }
            row.getChildren().addAll(members);
            getChildren().add(row);
        }
    }

    void markEnabled(Predicate<WorkbenchTool> on) {
        toggles.forEach((tool, toggle) -> toggle.setSelected(on.test(tool)));
    }
}
