package dev.ninegrid.fx.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.Maps;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.text.UserMessage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MessageTranslatorTest {
    private static final Pattern ENGLISH_PHRASE = Pattern.compile("[A-Za-z]+ [a-z]+");

    private final MessageTranslator translator = new MessageTranslator(
            new TranslationCatalogue(Map.of(
                    "%s has left.", "%s 退出了。",
                    "%s has invited %s.", "%2$s 收到了 %1$s 的邀请。",
                    "the party", "队伍",
                    "Wait %.1f s.", "请等 %.1f 秒。")),
            title -> title.equals("Strike") ? "攻击" : title);

    @Test
    void argumentsAreReorderedAndNestedMessagesTranslated() {
        assertEquals(
                "队伍 收到了 Ada 的邀请。",
                translator.translate(UserMessage.of("%s has invited %s.", "Ada", UserMessage.of("the party"))));
        assertEquals("请等 1.5 秒。", translator.translate(UserMessage.of("Wait %.1f s.", 1.5)));
    }

    @Test
    void whatPeopleWroteIsNeitherTranslatedNorReadAsATemplate() {
        for (String name : List.of("the party", "Strike", "%s %2$s %% $1 {0} \\", "Bo has left. Twice.")) {
            assertEquals(name + " 退出了。", translator.translate(UserMessage.of("%s has left.", name)));
        }
        assertEquals("Ada has left.", translator.translate(UserMessage.plain("Ada has left.")));
    }

    @Test
    void aGamesTitleIsTranslatedByTheGame() {
        assertEquals("攻击 退出了。", translator.translate(UserMessage.of("%s has left.", UserMessage.gameText("Strike"))));
    }

    @Test
    void whatAnotherVersionSendsStaysInEnglishBesideTheRest() {
        UserMessage left = UserMessage.of("%s has left.", "Ada");

        assertEquals(
                "Ada 退出了。Nobody knows why. Ada 退出了。",
                translator.translate(UserMessage.sentences(left, UserMessage.of("Nobody knows %s.", "why"), left)));
        assertEquals("As sent.", translator.translate(new UserMessage("%s has left.", "As sent.", List.of())));
        assertEquals("As sent.", translator.translate(new UserMessage("%999999999s", "As sent.", List.of(left))));
    }

    @Test
    void warningsOfWallsAndSpawnAreasArriveTranslatedWhole(@TempDir Path folder) throws Exception {
        GameMap map = Maps.open(Files.writeString(folder.resolve("1.tmx"), """
                <map orientation="orthogonal" width="4" height="4" tilewidth="10" tileheight="10">
                  <properties><property name="walls" value="2"/></properties>
                  <objectgroup name="Spawn">
                    <object id="1" type="spawn" x="0" y="0" width="10" height="10"/>
                    <object id="2" type="spawn" x="20" y="0" width="10" height="10"/>
                  </objectgroup>
                </map>
                """));
        var chinese = new MessageTranslator(
                TranslationCatalogue.read(Language.SIMPLIFIED_CHINESE, TranslationCatalogue.MESSAGE_FILES),
                title -> title);

        List<String> translated = Stream.concat(map.wallWarnings("cave").stream(), map.spawnWarnings("cave").stream())
                .map(warning -> UserMessageCodec.textOf(UserMessageCodec.notice(warning, true)))
                .map(chinese::translate)
                .toList();

        assertEquals(3, translated.size());
        assertEquals(
                List.of(),
                translated.stream().filter(ENGLISH_PHRASE.asPredicate()).toList());
    }
}
