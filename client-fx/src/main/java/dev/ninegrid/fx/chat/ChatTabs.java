package dev.ninegrid.fx.chat;

import static dev.ninegrid.fx.language.UiText.trAs;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.text.UntrustedText;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sorts lines into a tab for each channel and one for all, and counts those that the player has not seen. */
final class ChatTabs {
    static final String ALL = "all";

    private static final List<String> ORDER = List.of(
            ALL,
            ChannelNames.NEARBY,
            ChannelNames.MAP,
            ChannelNames.WORLD,
            ChannelNames.WHISPER,
            ChannelNames.SYSTEM,
            ChannelNames.PARTY,
            ChannelNames.GUILD);
    private static final List<String> PERMANENT = ORDER.subList(0, ORDER.indexOf(ChannelNames.PARTY));

    /** How many lines to search for duplicates. The history that a server sends for a channel is shorter. */
    private static final int DUPLICATE_SEARCH_LINES = 200;

    private final Map<String, ChatTab> byChannel = new LinkedHashMap<>();
    private List<ChatStatus.ChannelEntry> joined = List.of();
    private ChatTab selected;

    static final class ChatTab {
        final String channel;
        final Scrollback lines = new Scrollback();
        int unread;
        boolean urgent;

        private ChatTab(String channel) {
            this.channel = channel;
        }

        private void markRead() {
            unread = 0;
            urgent = false;
        }
    }

    ChatTabs() {
        PERMANENT.forEach(this::of);
        selected = of(ALL);
    }

    static String titleOf(String channel) {
        return switch (channel) {
            case ALL -> trAs("channel", "All");
            case ChannelNames.NEARBY -> trAs("channel", "Nearby");
            case ChannelNames.MAP -> trAs("channel", "Map");
            case ChannelNames.WORLD -> trAs("channel", "World");
            case ChannelNames.WHISPER -> trAs("channel", "Whisper");
            case ChannelNames.SYSTEM -> trAs("channel", "System");
            case ChannelNames.PARTY -> trAs("channel", "Party");
            case ChannelNames.GUILD -> trAs("channel", "Guild");
            default -> UntrustedText.isolated(channel);
        };
    }

    /** All rooms share one colour. */
    static String styleOf(String channel) {
        return "in-" + (ORDER.contains(channel) ? channel : "room");
    }

    ChatTab of(String channel) {
        return byChannel.computeIfAbsent(channel, this::open);
    }

    /** Rejoining a channel delivers only new lines, so its tab copies the earlier ones from the All tab. */
    private ChatTab open(String channel) {
        var tab = new ChatTab(channel);
        ChatTab all = byChannel.get(ALL);
        if (all != null) {
            List<ChatEntry> received = all.lines
                    .newestFirst()
                    .filter(entry -> entry.line().channel().equals(channel))
                    .toList();
            for (int index = received.size() - 1; index >= 0; index--) {
                tab.lines.add(received.get(index));
            }
        }
        return tab;
    }

    ChatTab selected() {
        return selected;
    }

    List<ChatStatus.ChannelEntry> joined() {
        return joined;
    }

    boolean hasUnread() {
        return byChannel.values().stream().anyMatch(tab -> tab.unread > 0);
    }

    List<ChatTab> inOrder() {
        return byChannel.values().stream()
                .sorted(Comparator.comparingInt(
                        tab -> ORDER.contains(tab.channel) ? ORDER.indexOf(tab.channel) : ORDER.size()))
                .toList();
    }

    void select(String channel) {
        selected = of(channel);
        selected.markRead();
        if (channel.equals(ALL)) {
            byChannel.values().forEach(ChatTab::markRead);
        }
        closeTabsOfLeftChannels();
    }

    void selectNext(int step) {
        List<ChatTab> all = inOrder();
        select(all.get(Math.floorMod(all.indexOf(selected) + step, all.size())).channel);
    }

    void join(List<ChatStatus.ChannelEntry> channels) {
        joined = channels;
        channels.forEach(channel -> of(channel.name()));
        closeTabsOfLeftChannels();
    }

    /** The selected tab stays open, or a line typed for a party that has just ended would go to the world channel. */
    private void closeTabsOfLeftChannels() {
        byChannel
                .values()
                .removeIf(tab -> !tab.equals(selected)
                        && !PERMANENT.contains(tab.channel)
                        && joined.stream().noneMatch(channel -> channel.name().equals(tab.channel)));
    }

    void add(ChatEntry entry) {
        ChatLine line = entry.line();
        ChatTab own = of(line.channel());
        // After a reconnect, the server sends history that is already in the log.
        if (line.earlier()
                && own.lines.newestFirst().limit(DUPLICATE_SEARCH_LINES).anyMatch(entry::repeats)) {
            return;
        }
        own.lines.add(entry);
        of(ALL).lines.add(entry);
        if (line.own()) {
            own.markRead();
        } else if (!own.equals(selected) && !selected.channel.equals(ALL)) {
            own.unread++;
            own.urgent |= entry.isUrgent();
        }
    }

    /** Adds a notice to the All and System tabs and to the selected tab, so that the player always sees it. */
    void addNotice(ChatEntry entry) {
        Stream.of(of(ALL), of(ChannelNames.SYSTEM), selected).distinct().forEach(tab -> tab.lines.add(entry));
    }
}
