/** The rules are written in Simplified script. These are the pairs for their characters alone. */
const PAIRS = `
  们們 俩倆 这這 个個 说說 对對 将將 为為 与與 给給 让讓 从從 称稱 视視 请請 实實 余餘 间間
  后後 极極 乡鄉 国國 处處 杀殺 维維 犹猶 马馬 义義 妈媽 爷爺 婶嬸 孙孫 儿兒 亲親 妇婦 汉漢
  师師 医醫 长長 经經 总總 书書 记記 队隊 军軍 员員 学學 导導 编編 护護 级級 县縣 厂廠 团團
  连連 营營 厅廳 镇鎮 诗詩 画畫 邻鄰 东東 仆僕 绅紳 侄姪 该該 条條 张張 只隻 辆輛 块塊 种種
  颗顆 场場 头頭 项項 两兩 几幾 还還 当當 来來 于於 干幹 勋勳 刘劉 陈陳 杨楊 黄黃 赵趙 吴吳
  罗羅 郑鄭 谢謝 许許 韩韓 冯馮 邓鄧 萧蕭 蒋蔣 叶葉 苏蘇 吕呂 卢盧 钟鍾 谭譚 陆陸 贾賈 韦韋
  邹鄒 闫閆 龙龍 贺賀 顾顧 龚龔 万萬 钱錢 严嚴 汤湯 温溫 乔喬 赖賴 庞龐 兰蘭 颜顏 聂聶 鲁魯
  齐齊 庄莊 关關 纪紀 欧歐 毕畢 华華 宁寧 凌淩 单單 费費 蓝藍 卫衛 邬鄔 骆駱 饶饒 窦竇 鲍鮑
  闵閔 简簡 缪繆 边邊 闻聞 楼樓 阎閻 练練 荣榮 娄婁 乐樂 阳陽 诸諸 迟遲 宫宮 轩軒 辕轅 门門
  独獨 云雲 涂塗 栾欒 邝鄺 区區 车車 谈談 麦麥 权權 时時 习習 贝貝 强強`
  .trim()
  .split(/\s+/);

const TO_SIMPLIFIED = new Map(PAIRS.map(([simple, traditional]) => [traditional, simple]));
const TO_TRADITIONAL = new Map(PAIRS.map(([simple, traditional]) => [simple, traditional]));
/** These are Traditional characters in their own right too, as in 皇后. */
const IN_BOTH = /[后余只干于云涂凌侄仆]/;

/** Keeps the length, so that a position in the result is one in the text. */
export const simplified = (text: string) =>
  text.replace(/[\u4E00-\u9FFF]/g, (each) => TO_SIMPLIFIED.get(each) ?? each);

export const traditional = (text: string) =>
  text.replace(/./g, (each) => (IN_BOTH.test(each) ? each : (TO_TRADITIONAL.get(each) ?? each)));

const SAMPLE = 5000;

export function isTraditional(words: readonly { text: string }[]): boolean {
  let balance = 0;
  for (const { text } of words.slice(0, SAMPLE)) {
    if (TO_SIMPLIFIED.has(text)) balance++;
    else if (TO_TRADITIONAL.has(text) && !IN_BOTH.test(text)) balance--;
  }
  return balance > 0;
}
