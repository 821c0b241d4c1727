package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.play.PanelSpaceAllocator.GAP;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.layout.Region;

/**
 * Places the panels round the player's unit. Regions are placed in order of importance, each in space that is still
 * free, so no two overlap. One that finds too little room shrinks or scrolls.
 */
final class PanelLayout extends Region {
    /** Below this height the party moves out of the left column, and the minimap is smaller. */
    private static final double LOW_HEIGHT = 660;

    private static final double UNIT_WIDTH = 72;
    private static final double UNIT_HEIGHT = 112;
    private static final double MIN_COLUMN_WIDTH = 280;
    private static final double WINDOW_WIDTH = 400;
    private static final double INVENTORY_WIDTH = 300;
    private static final double QUESTS_WIDTH = 190;
    private static final double PARTY_WIDTH = 150;
    private static final double MIN_BANNER_WIDTH = 220;
    private static final double MAX_BANNER_WIDTH = 420;
    private static final double RESERVED_CHAT_HEIGHT = 112;
    private static final double RESERVED_QUESTS_HEIGHT = 56;
    private static final double MAX_PARTY_HEIGHT_FRACTION = 0.25;
    private static final double WINDOW_TOP_FRACTION = 0.16;

    private final Map<PanelRegion, List<PanelSlot>> slots = new EnumMap<>(PanelRegion.class);
    private PanelSpaceAllocator space = new PanelSpaceAllocator(0);

    PanelLayout() {
        setPickOnBounds(false);
    }

    /** Panels of one region are stacked from top to bottom, in the order in which they are added. */
    void add(PanelRegion region, Region panel) {
        var slot = new PanelSlot(panel);
        slots.computeIfAbsent(region, unused -> new ArrayList<>()).add(slot);
        getChildren().add(slots.values().stream().flatMap(List::stream).toList().indexOf(slot), slot);
    }

    void hide(Set<PanelRegion> regions) {
        slots.forEach((region, inRegion) -> inRegion.forEach(slot -> slot.setHidden(regions.contains(region))));
    }

    boolean shows(PanelRegion region) {
        return shownIn(region).findAny().isPresent();
    }

    boolean isLow() {
        return getHeight() < LOW_HEIGHT;
    }

    @Override
    protected void layoutChildren() {
        double width = getWidth();
        double centre = Math.rint(width / 2);
        double besideUnit = centre - UNIT_WIDTH / 2 - GAP;
        double column = Math.max(MIN_COLUMN_WIDTH, Math.min(WINDOW_WIDTH, besideUnit - GAP));
        space = new PanelSpaceAllocator(getHeight());

        Stack toolbar = natural(PanelRegion.TOOLBAR, width - 2 * GAP);
        toolbar.atTop(GAP);
        Stack minimap = natural(PanelRegion.MINIMAP, QUESTS_WIDTH);
        minimap.atTop(width - GAP - minimap.width);

        // The action bar leaves the centre to make room for the chat. If that is not enough, the chat goes above it.
        Stack bar = natural(PanelRegion.ACTION_BAR, width - 2 * GAP);
        double besideBar = width - bar.width - 3 * GAP;
        var chat = new Stack(besideBar < MIN_COLUMN_WIDTH ? column : Math.min(column, besideBar), PanelRegion.CHAT);
        double chatEdge = chat.isEmpty() ? 0 : chat.width + 2 * GAP;
        double barX = Math.min(width - GAP - bar.width, Math.max(chatEdge, centre - Math.rint(bar.width / 2)));
        bar.atBottom(barX);
        Rectangle2D chatReserve = chat.reserveAtBottom(GAP, RESERVED_CHAT_HEIGHT);

        if (column < besideUnit) {
            space.take(
                    centre - UNIT_WIDTH / 2, Math.rint(getHeight() / 2 - 0.65 * UNIT_HEIGHT), UNIT_WIDTH, UNIT_HEIGHT);
        }
        double questsX = width - GAP - QUESTS_WIDTH;
        // The banners are centred if they fit between the columns, and otherwise go where they do.
        double columnEdge = column + 2 * GAP;
        double bannerWidth = Math.max(MIN_BANNER_WIDTH, Math.min(MAX_BANNER_WIDTH, width - 2 * columnEdge));
        double centred = Math.max(columnEdge, centre - Math.rint(bannerWidth / 2));
        double bannerX = Math.max(GAP, Math.min(questsX - GAP - bannerWidth, centred));
        new Stack(bannerWidth, PanelRegion.BOSS, PanelRegion.BANNERS).atTop(bannerX);
        var party = new Stack(PARTY_WIDTH, PanelRegion.PARTY);
        party.atTopWithRoom(isLow() ? questsX - GAP - PARTY_WIDTH : GAP, getHeight() * MAX_PARTY_HEIGHT_FRACTION);

        var windows = new Stack(column, PanelRegion.NOTE, PanelRegion.WINDOW);
        // A low window has no height to spare for going below the banners.
        double windowsEdge = Math.min(besideUnit - 4 * GAP, isLow() ? bannerX - GAP : width);
        windows.near(Math.max(GAP, windowsEdge - column), Math.rint(getHeight() * WINDOW_TOP_FRACTION));
        space.release(chatReserve);
        chat.atBottom(GAP);

        var quests = new Stack(QUESTS_WIDTH, PanelRegion.QUESTS);
        Rectangle2D questsReserve = quests.reserveAtTop(questsX, RESERVED_QUESTS_HEIGHT);
        double inventoryX = width - GAP - INVENTORY_WIDTH;
        var inventory = new Stack(INVENTORY_WIDTH, PanelRegion.INVENTORY);
        inventory.near(inventoryX, getHeight());
        space.release(questsReserve);
        quests.atTop(questsX);

        // These come and go, so they are placed last, where they cannot move anything.
        new Stack(bannerWidth, PanelRegion.MAP_TITLE).atTop(bannerX);
        double hintEdge = inventory.isEmpty() ? barX + bar.width : Math.min(barX + bar.width, inventoryX - GAP);
        double hintX = windows.isEmpty() ? barX : Math.max(barX, besideUnit);
        Stack hint = natural(PanelRegion.HINT, Math.max(UNIT_WIDTH, hintEdge - hintX));
        hint.atBottom(Math.rint((hintX + hintEdge - hint.width) / 2));
    }

    /** Panels are cached as bitmaps, which blur if the interface size puts them between two pixels. */
    private double onPixel(double coordinate) {
        double scale = getLocalToParentTransform().getMxx();
        return Math.rint(coordinate * scale) / scale;
    }

    private Stack natural(PanelRegion region, double maxWidth) {
        double widest =
                shownIn(region).mapToDouble(PanelSlot::naturalWidth).max().orElse(0);
        return new Stack(Math.min(widest, maxWidth), region);
    }

    private Stream<PanelSlot> shownIn(PanelRegion region) {
        return slots.getOrDefault(region, List.of()).stream().filter(PanelSlot::isVisible);
    }

    /** The visible panels of one or more regions, one above the other. */
    private final class Stack {
        final double width;
        private final List<PanelSlot> shown;
        private final double[] heights;
        private final double wanted;

        Stack(double width, PanelRegion... regions) {
            this.width = width;
            shown = Stream.of(regions).flatMap(PanelLayout.this::shownIn).toList();
            heights = shown.stream().mapToDouble(slot -> slot.heightAt(width)).toArray();
            wanted = Arrays.stream(heights).sum() + gaps();
        }

        boolean isEmpty() {
            return shown.isEmpty();
        }

        private double gaps() {
            return GAP * Math.max(0, shown.size() - 1);
        }

        void atTop(double x) {
            PanelSpaceAllocator.Span span = space.highest(x, width);
            place(x, span.top(), Math.min(wanted, span.height()));
        }

        /** Passes over a gap that is too low, such as the one beside the toolbar and above a banner. */
        void atTopWithRoom(double x, double maxHeight) {
            double height = Math.min(wanted, Math.floor(maxHeight));
            PanelSpaceAllocator.Span span = space.highestFitting(x, width, height);
            place(x, span.top(), Math.min(height, span.height()));
        }

        void atBottom(double x) {
            PanelSpaceAllocator.Span span = space.lowest(x, width);
            double height = Math.min(wanted, span.height());
            place(x, span.bottom() - height, height);
        }

        /** Uses the column's tallest free span, as close to a height as that allows. */
        void near(double x, double top) {
            PanelSpaceAllocator.Span span = space.tallest(x, width);
            double height = Math.min(wanted, span.height());
            place(x, Math.max(span.top(), Math.min(top, span.bottom() - height)), height);
        }

        Rectangle2D reserveAtTop(double x, double height) {
            return space.take(x, space.highest(x, width).top(), width, Math.min(wanted, height));
        }

        /** Reserves the whole height even if less is wanted, so that a growing chat does not move a window. */
        Rectangle2D reserveAtBottom(double x, double height) {
            return space.take(x, space.lowest(x, width).bottom() - height, width, isEmpty() ? 0 : height);
        }

        private void place(double x, double top, double height) {
            // Panels that have been put away leave their room to those that still show, such as a dialog.
            if (!shown.stream().allMatch(PanelSlot::isAway)) {
                space.take(x, top, width, height);
            }
            share(Math.max(0, height - gaps()));
            double y = top;
            for (int index = 0; index < heights.length; index++) {
                shown.get(index).resizeRelocate(onPixel(x), onPixel(y), width, heights[index]);
                y += heights[index] + GAP;
            }
        }

        /** Small panels keep their height, and the tall ones share the rest equally. */
        private void share(double room) {
            List<Integer> lowestFirst = IntStream.range(0, heights.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(index -> heights[index]))
                    .toList();
            int remaining = heights.length;
            for (int index : lowestFirst) {
                heights[index] = Math.min(heights[index], Math.floor(room / remaining--));
                room -= heights[index];
            }
        }
    }
}
