package dev.ninegrid.fx.workbench.tour;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.settings.WorkbenchLayout;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.workbench.network.StallTrigger;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.tour.TourCard.TourPage;
import dev.ninegrid.fx.workbench.tour.TourProgress.AoiSample;
import dev.ninegrid.fx.workbench.tour.TourProgress.BorderCrossing;
import dev.ninegrid.fx.workbench.tour.TourProgress.LinkSample;
import dev.ninegrid.fx.workbench.tour.TourProgress.TourStep;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** Runs the tour: opens the tools that each step needs, shows the step, and afterwards puts back what it changed. */
public final class GuidedTour {
    /** What the tour needs from the workbench. */
    public interface TourHost {
        WorkbenchLayout layout();

        /** Opens or closes the dock, and enables exactly the tools with these stored names. */
        void setTools(boolean open, List<String> tools);

        /** Opens a tool, and scrolls to it. */
        void open(WorkbenchTool tool);

        void focusMap();
    }

    private final GameClient client;
    private final StallTrigger stalls;
    private final TourHost host;
    private final TourCard card = new TourCard(this::act, this::cancel);
    private @Nullable TourProgress progress;
    private WorkbenchLayout layoutBefore = WorkbenchLayout.DEFAULT;
    private boolean switchedSync;

    public GuidedTour(GameClient client, StallTrigger stalls, TourHost host) {
        this.client = client;
        this.stalls = stalls;
        this.host = host;
        WorkbenchControls.show(card, false);
    }

    /** The card, which the caller adds to its layout. It is visible during the tour. */
    public Node card() {
        return card;
    }

    /** Starts from the first step, also during a tour. */
    public void start() {
        client.view().ifPresent(view -> {
            if (progress == null) {
                layoutBefore = host.layout();
            }
            progress = new TourProgress(aoiOf(view), linkOf(view));
            host.setTools(true, List.of(WorkbenchTool.AOI.storedName()));
            WorkbenchControls.show(card, true);
            host.focusMap();
        });
    }

    /** Call in each render pass. Closing the workbench ends the tour. */
    public void update(View view) {
        if (progress == null) {
            return;
        }
        if (!host.layout().open()) {
            end(layoutBefore.withOpen(false));
            return;
        }
        progress.observe(aoiOf(view), linkOf(view));
        // A game often greets a newcomer with a dialog, which covers the cells that the first step is about.
        boolean covered =
                progress.step() == TourStep.CROSS_BORDER && client.interaction().isPresent();
        card.show(covered ? dialogPage() : pageOf(progress), progress.step() == TourStep.CAUGHT_UP);
    }

    private void act() {
        if (progress == null) {
            return;
        }
        switch (progress.step()) {
            case CROSS_BORDER, ONE_CELL, CROSSED -> {
                progress.leaveAoi();
                host.open(WorkbenchTool.FRAME_QUEUE);
            }
            case NEEDS_FRAME_SYNC -> {
                switchedSync = true;
                client.configure(client.options().withSync(SyncMode.FRAMES));
            }
            case STALL, STALL_AGAIN, WATCH_QUEUE -> {
                host.open(WorkbenchTool.FRAME_QUEUE);
                stalls.stall(StallTrigger.SHORT);
            }
            // The tour's tools stay open beside the user's own, to be tried further.
            case CAUGHT_UP ->
                end(layoutBefore
                        .withOpen(true)
                        .withTool(WorkbenchTool.AOI.storedName(), true)
                        .withTool(WorkbenchTool.FRAME_QUEUE.storedName(), true));
        }
    }

    private void cancel() {
        end(layoutBefore);
    }

    private void end(WorkbenchLayout layout) {
        progress = null;
        if (switchedSync) {
            switchedSync = false;
            client.configure(client.options().withSync(SyncMode.STATE));
        }
        if (UiControls.containsFocusOwner(card)) {
            host.focusMap();
        }
        WorkbenchControls.show(card, false);
        host.setTools(layout.open(), layout.tools());
    }

    private static AoiSample aoiOf(View view) {
        return new AoiSample(
                view.map().zone(),
                view.self().id(),
                view.centre(),
                view.units().stream().map(Unit::id).collect(Collectors.toSet()),
                view.map().grid(),
                view.map().bounds());
    }

    private LinkSample linkOf(View view) {
        return new LinkSample(
                client.clockNanos(),
                view.sync() == SyncMode.FRAMES,
                stalls.count(),
                !stalls.remaining().isZero(),
                client.frameQueue());
    }

    private static TourPage dialogPage() {
        return new TourPage(
                1,
                tr("First answer the game's dialog"),
                tr("It covers the map. Answer it or close it, and the tour goes on."),
                tr("Skip this step"),
                false);
    }

    private static TourPage pageOf(TourProgress now) {
        BorderCrossing crossing = now.crossing();
        return switch (now.step()) {
            case CROSS_BORDER ->
                new TourPage(
                        1,
                        tr("Cross a cell border"),
                        tr(
                                "The gold square is your cell. The server sends you only the units in the nine cells inside the blue line. Click outside the gold square to walk there, and watch the blue line."),
                        tr("Skip this step"),
                        false);
            case ONE_CELL ->
                new TourPage(
                        1,
                        tr("This map fits in one cell"),
                        tr(
                                "The server sends you only the units in your cell and the eight around it. Here there is no border to cross. On a larger map the nine cells follow you, and units come into view and go out of it."),
                        tr("Next"),
                        true);
            case CROSSED ->
                new TourPage(
                        1,
                        tr("Your nine cells moved with you"),
                        tr(
                                "You went from cell %s to %s. Units that came into view: %d. Units that went out of view: %d. The rest of the world costs you no traffic, however large it is.",
                                crossing.from(), crossing.to(), crossing.arrived(), crossing.left()),
                        tr("Next"),
                        true);
            case NEEDS_FRAME_SYNC ->
                new TourPage(
                        2,
                        tr("Switch to frame sync"),
                        tr(
                                "You are in state sync, in which the server sends positions and there is no frame queue. The rest of the tour needs frame sync. Your mode is put back when the tour ends."),
                        tr("Switch to frame sync"),
                        true);
            case STALL ->
                new TourPage(
                        2,
                        tr("Stall the link"),
                        tr(
                                "The server sends commands in 25 frames a second, and your client plays them from the frame queue on the right. Hold up the connection, and watch the queue's slots."),
                        tr("Stall the link 0.8 s"),
                        true);
            case STALL_AGAIN ->
                new TourPage(
                        2,
                        tr("Stall the link"),
                        tr(
                                "No frames piled up. If the zone is paused or slowed, let it run, and then stall the link again."),
                        tr("Stall the link 0.8 s"),
                        true);
            case WATCH_QUEUE ->
                new TourPage(
                        3,
                        tr("Watch the queue catch up"),
                        tr(
                                "While no frames arrive, the other units stand still. Then the late frames come all at once and fill the queue, and your client works through them."),
                        tr("Stall again"),
                        false);
            case CAUGHT_UP ->
                new TourPage(
                        3,
                        tr("Your client has caught up"),
                        now.skippedAhead()
                                ? tr(
                                        "%d frames piled up, which is over a second, so your client applied them all at once. The checksums show whether it still agrees with the server. The Simulator (F6) has worse networks to try.",
                                        now.peakDepth())
                                : tr(
                                        "%d frames piled up, and your client played them faster, leaving none out. The checksums show whether it still agrees with the server. After a stall of 2 s it skips ahead instead: try it.",
                                        now.peakDepth()),
                        tr("Finish"),
                        true);
        };
    }
}
