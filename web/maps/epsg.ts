// Parameters from the EPSG Geodetic Parameter Dataset, © IOGP. proj4 itself knows 4326, 4269, 3857 and WGS 84's UTM zones.

/** Datums such as ETRS89, NAD83 and GDA, which lie within two metres of WGS 84. */
const MODERN = '+ellps=GRS80';
const AMERSFOORT = '+ellps=bessel +towgs84=565.4171,50.3319,465.5524,-0.398957,0.343988,-1.8774,4.0725';
const BD72 = '+ellps=intl +towgs84=-106.8686,52.2978,-103.7239,0.3366,-0.457,1.8422,-1.2747';
const CH1903 = '+ellps=bessel +towgs84=674.374,15.056,405.346';
const DHDN = '+ellps=bessel +towgs84=598.1,73.7,418.2,0.202,0.045,-2.455,6.7';
const MGI = '+ellps=bessel +towgs84=577.326,90.129,463.919,5.137,1.474,5.297,2.4232';
const OSGB36 = '+ellps=airy +towgs84=446.448,-125.157,542.06,0.15,0.247,0.842,-20.489';
const TM75 = '+ellps=mod_airy +towgs84=482.5,-130.6,564.6,-1.042,-0.214,-0.631,8.15';

const BERN = 'somerc +lat_0=46.9524055555556 +lon_0=7.43958333333333 +k_0=1';
const IRISH_GRID = `tmerc +lat_0=53.5 +lon_0=-8 +k=1.000035 +x_0=200000 +y_0=250000 ${TM75}`;

const GEOGRAPHIC = [4167, 4258, 4283, 4617, 4674, 6318, 6668, 7844];

const PROJECTED: Record<number, string> = {
  2056: `${BERN} +x_0=2600000 +y_0=1200000 ${CH1903}`,
  2154: `lcc +lat_0=46.5 +lon_0=3 +lat_1=49 +lat_2=44 +x_0=700000 +y_0=6600000 ${MODERN}`,
  2157: `tmerc +lat_0=53.5 +lon_0=-8 +k=0.99982 +x_0=600000 +y_0=750000 ${MODERN}`,
  2180: `tmerc +lat_0=0 +lon_0=19 +k=0.9993 +x_0=500000 +y_0=-5300000 ${MODERN}`,
  2193: `tmerc +lat_0=0 +lon_0=173 +k=0.9996 +x_0=1600000 +y_0=10000000 ${MODERN}`,
  3005: `aea +lat_0=45 +lon_0=-126 +lat_1=50 +lat_2=58.5 +x_0=1000000 +y_0=0 ${MODERN}`,
  3006: `utm +zone=33 ${MODERN}`,
  3031: 'stere +lat_0=-90 +lat_ts=-71 +lon_0=0 +x_0=0 +y_0=0 +datum=WGS84',
  3034: `lcc +lat_0=52 +lon_0=10 +lat_1=35 +lat_2=65 +x_0=4000000 +y_0=2800000 ${MODERN}`,
  3035: `laea +lat_0=52 +lon_0=10 +x_0=4321000 +y_0=3210000 ${MODERN}`,
  3057: `lcc +lat_0=65 +lon_0=-19 +lat_1=64.25 +lat_2=65.75 +x_0=500000 +y_0=500000 ${MODERN}`,
  3067: `utm +zone=35 ${MODERN}`,
  3310: `aea +lat_0=0 +lon_0=-120 +lat_1=34 +lat_2=40.5 +x_0=0 +y_0=-4000000 ${MODERN}`,
  3338: `aea +lat_0=50 +lon_0=-154 +lat_1=55 +lat_2=65 +x_0=0 +y_0=0 ${MODERN}`,
  3395: 'merc +lon_0=0 +k=1 +x_0=0 +y_0=0 +datum=WGS84',
  3413: 'stere +lat_0=90 +lat_ts=70 +lon_0=-45 +x_0=0 +y_0=0 +datum=WGS84',
  3577: `aea +lat_0=0 +lon_0=132 +lat_1=-18 +lat_2=-36 +x_0=0 +y_0=0 ${MODERN}`,
  3763: `tmerc +lat_0=39.6682583333333 +lon_0=-8.13310833333333 +k=1 +x_0=0 +y_0=0 ${MODERN}`,
  3812: `lcc +lat_0=50.797815 +lon_0=4.35921583333333 +lat_1=49.8333333333333 +lat_2=51.1666666666667 +x_0=649328 +y_0=665262 ${MODERN}`,
  3978: `lcc +lat_0=49 +lon_0=-95 +lat_1=49 +lat_2=77 +x_0=0 +y_0=0 ${MODERN}`,
  5070: `aea +lat_0=23 +lon_0=-96 +lat_1=29.5 +lat_2=45.5 +x_0=0 +y_0=0 ${MODERN}`,
  6933: 'cea +lat_ts=30 +lon_0=0 +x_0=0 +y_0=0 +datum=WGS84',
  21781: `${BERN} +x_0=600000 +y_0=200000 ${CH1903}`,
  27700: `tmerc +lat_0=49 +lon_0=-2 +k=0.9996012717 +x_0=400000 +y_0=-100000 ${OSGB36}`,
  28992: `sterea +lat_0=52.1561605555556 +lon_0=5.38763888888889 +k=0.9999079 +x_0=155000 +y_0=463000 ${AMERSFOORT}`,
  29902: IRISH_GRID,
  29903: IRISH_GRID,
  31287: `lcc +lat_0=47.5 +lon_0=13.3333333333333 +lat_1=49 +lat_2=46 +x_0=400000 +y_0=400000 ${MGI}`,
  31370: `lcc +lat_0=90 +lon_0=4.36748666666667 +lat_1=51.1666672333333 +lat_2=49.8333339 +x_0=150000.013 +y_0=5400088.438 ${BD72}`,
};

const north = (zone: number) => `utm +zone=${zone} ${MODERN}`;
const south = (zone: number) => `utm +zone=${zone} +south ${MODERN}`;
const gaussKruger = (zone: number) => `tmerc +lat_0=0 +lon_0=${3 * zone} +k=1 +x_0=${zone}500000 +y_0=0 ${DHDN}`;

/** Runs of codes that number the zones of one system. */
const ZONED: [firstCode: number, firstZone: number, lastZone: number, define: (zone: number) => string][] = [
  [6330, 1, 19, north], // NAD83(2011)
  [7846, 46, 59, south], // GDA2020
  [25828, 28, 37, north], // ETRS89
  [26901, 1, 23, north], // NAD83
  [28348, 48, 58, south], // GDA94
  [31466, 2, 5, gaussKruger], // DHDN
  [31965, 11, 22, north], // SIRGAS 2000
  [31977, 17, 25, south], // SIRGAS 2000
];

/** The proj string of a widely used national or continental system. */
export function epsgDefinition(code: number): string | undefined {
  if (GEOGRAPHIC.includes(code)) return `+proj=longlat ${MODERN}`;
  const run = ZONED.find(([first, firstZone, lastZone]) => code >= first && code <= first + lastZone - firstZone);
  const definition = run ? run[3](run[1] + code - run[0]) : PROJECTED[code];
  return definition && `+proj=${definition} +units=m`;
}
